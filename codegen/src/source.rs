//! A named text: LLVM IR or assembly.

use std::sync::Arc;

/// A text and the name that messages give it. Cloning shares the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

impl Source {
    /// Wraps `text`, less any byte-order mark.
    pub fn new(name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        Self { name: name.as_ref().into(), text: text.strip_prefix('\u{feff}').unwrap_or(text).into() }
    }

    /// Wraps assembly in any encoding. Its strings keep their bytes.
    pub fn of_assembly(name: impl AsRef<str>, bytes: &[u8]) -> Self {
        Self::new(name, assembly_text(bytes))
    }

    /// The name, usually a path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text. The spans of errors index it.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Spells the bytes that are not UTF-8 as octal escapes, which mean the same in a string and nothing in a comment.
pub(crate) fn assembly_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\{byte:o}")));
    }
    text
}
