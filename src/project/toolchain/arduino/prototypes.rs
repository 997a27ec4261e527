//! A sketch may use a function before defining it. This adds the declarations that C++ wants.

use std::collections::{HashMap, HashSet};

use crate::project::toolchain::tokens::{Kind, Tokens};

/// Declares each function just ahead of each earlier item that names it, since an `#if` may hide any of them. That is on
/// the item's own line, so that messages stay true.
pub fn declare(text: &[u8]) -> Vec<u8> {
    let tokens = Tokens::new(text);
    let (code, macros) = (code_only(&tokens), macros(&tokens));
    let (mut uses, mut declared) = (HashMap::<&str, Vec<usize>>::new(), HashSet::new());
    let mut declarations = Vec::new();
    let (mut start, mut depth, mut head) = (0, 0usize, None);
    for (at, mark) in code.match_indices(['{', '}', ';']) {
        match mark {
            "{" => {
                head = head.or(Some(&code[start..at]));
                depth += 1;
            }
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > 0 {
            continue;
        }
        let item = code[start..at].trim_start();
        if let Some((head, name)) = head.take().and_then(|head| Some((head, function_name(head)?))) {
            let declaration = head.split_whitespace().collect::<Vec<_>>().join(" ") + "; ";
            declarations.extend(uses.get(name).into_iter().flatten().map(|&used| (used, declaration.clone())));
        }
        match function_name(item).filter(|_| mark == ";") {
            Some(name) => _ = declared.insert(name),
            None => {
                let named = with_macros(free_words(item).collect(), &macros).into_iter();
                named
                    .filter(|word| !declared.contains(word))
                    .for_each(|word| uses.entry(word).or_default().push(at - item.len()));
            }
        }
        start = at + 1;
    }
    declarations.sort();
    let (mut result, mut copied) = (Vec::new(), 0);
    for (at, declaration) in declarations {
        result.extend(&text[copied..at]);
        result.extend(declaration.bytes());
        copied = at;
    }
    [&result, &text[copied..]].concat()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The words that are not members of something.
fn free_words(code: &str) -> impl Iterator<Item = &str> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let starts = code.char_indices().filter(move |&(at, c)| is_part(c) && !code[..at].ends_with(is_part));
    let free = starts.filter(|&(at, _)| [".", "->"].iter().all(|mark| !code[..at].trim_end().ends_with(mark)));
    free.filter_map(|(at, _)| words(&code[at..]).next())
}

/// The words that each macro stands for.
fn macros<'a>(tokens: &Tokens<'a>) -> HashMap<&'a str, Vec<&'a str>> {
    let mut macros: HashMap<_, Vec<_>> = HashMap::new();
    for line in &tokens.directives {
        let mut words = tokens.source[line.clone()].utf8_chunks().flat_map(|chunk| free_words(chunk.valid()));
        if let (Some("define"), Some(name)) = (words.next(), words.next()) {
            macros.entry(name).or_default().extend(words);
        }
    }
    macros
}

/// Some words, and all that they lead to through macros.
fn with_macros<'a>(mut open: Vec<&'a str>, macros: &HashMap<&str, Vec<&'a str>>) -> HashSet<&'a str> {
    let mut found = HashSet::new();
    while let Some(word) = open.pop() {
        if found.insert(word) {
            open.extend(macros.get(word).into_iter().flatten());
        }
    }
    found
}

/// The name in the head of a plain function: not a member, a template, a macro such as `ISR`, or one with defaults.
fn function_name(head: &str) -> Option<&str> {
    let (before, _) = head.split_once('(')?;
    let is_plain = head.trim_end().ends_with(')') && !head.contains('=') && !before.contains([':', '<']);
    words(before).skip(1).last().filter(|_| is_plain)
}

/// The text with spaces for its comments, literals and directives, and for any word that is not UTF-8.
fn code_only(tokens: &Tokens<'_>) -> String {
    let mut code = String::with_capacity(tokens.source.len());
    for at in (0..tokens.len()).filter(|&at| !matches!(tokens.kind(at), Kind::String | Kind::Character)) {
        code.extend(std::iter::repeat_n(' ', tokens.bytes(at).start - code.len()));
        code.push_str(tokens.text(at));
    }
    code
}

#[cfg(test)]
mod tests {
    fn declare(text: &str) -> String {
        String::from_utf8(super::declare(text.as_bytes())).unwrap()
    }

    #[test]
    fn a_function_is_declared_ahead_of_its_first_use() {
        let text = "#define A \\\r\n {\nstruct P { int x; };\n// é later()\nvoid loop() { later('{'); }\n\
            static P *later(char /* } */\n  c) { return 0; }\n";
        assert_eq!(declare(text), text.replace("void loop", "static P *later(char c); void loop"));
    }

    #[test]
    fn a_use_may_follow_one_that_is_hidden_or_come_through_a_macro() {
        let text = "#define GO NEXT\n#define NEXT later()\nvoid a() { file.later(); }\n#if 0\nvoid b() { later(); }\n#endif\n\
            void c() { GO; }\nvoid later() {}\n";
        assert_eq!(
            declare(text),
            text.replace("void b", "void later(); void b").replace("void c", "void later(); void c")
        );
    }

    #[test]
    fn digit_separators_and_raw_strings_hide_no_code() {
        for before in ["long n = 0x1'f000; ", "const char *page = R\"x(\n{ )\"\n)x\"; "] {
            let text = format!("{before}void loop() {{ later(); }}\nvoid later() {{}}\n");
            assert_eq!(declare(&text), text.replace("void loop", "void later(); void loop"));
        }
    }

    #[test]
    fn other_code_is_left_alone() {
        for text in [
            "void f(int = 1);\nvoid g() { f(); }\n",
            "void f();\nvoid g() { f(); }\nvoid f() {}",
            "struct S { void f(); };\nvoid S::f() {}\nISR(A) {}\nISR(B) {}",
            "void g() { puts(\"f\"); }\nvoid f() {} }}} /* \"",
        ] {
            assert_eq!(declare(text), text);
        }
    }
}
