//! Chooses homes for the least total price of the graph's terms.
//!
//! Nodes are first united into webs. The webs are placed greedily, the hottest first, and then improved: a web moves to
//! a better register, those in its way are placed anew, and the change stays if the total does not rise.

use avrtakt_hw_models::RegSet;
use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::graph::{Graph, PINNED, Term, Union};
use super::webs::{Span, Webs};
use super::{HOMELESS, Setting};
use crate::abi::{ANY, UPPER, X, Y, Z, holds, set_of};
use crate::entity::Table;
use crate::machine_ssa::Block;

const UNPLACED: u8 = 0xff;

pub(super) struct Homes {
    pub(super) of_node: Vec<u8>,
    /// The registers that are homes at each point.
    pub(super) taken: Vec<RegSet>,
    pub(super) starts: Table<Block, (usize, u32)>,
}

#[derive(Clone, Default)]
struct Web {
    spans: Vec<Span>,
    forbidden: RegSet,
    heat: f32,
    terms: Vec<usize>,
    /// The webs that share a term with it.
    neighbours: SmallVec<[usize; 4]>,
    /// The zones whose registers its terms tell apart.
    uneven: RegSet,
    /// The pointer terms at points that it spans, which need a pair left free.
    crossed: Vec<usize>,
    /// The web that it would most gain from sharing a pair with.
    partner: Option<(f32, usize)>,
    /// The steps that it takes to place it.
    bulk: usize,
    /// How much it loses outside its class, for ordering.
    need: f32,
}

struct Search<'a> {
    setting: Setting<'a>,
    saving: f32,
    webs: Vec<Web>,
    terms: Vec<Term>,
    homes: Vec<u8>,
    taken: Vec<RegSet>,
    /// By register and point: the web that has it, where it is taken.
    owners: Vec<u32>,
    users: [u32; 32],
    /// The earlier home of each web that the current attempt has changed.
    journal: Vec<(usize, u8)>,
    /// The steps taken so far.
    work: usize,
}

/// The copies that a homeless web is reckoned to cause.
const HOMELESS_COPIES: f32 = 3.0;
/// The copies that it takes to borrow a pointer pair when none is free.
const BORROWING_COPIES: f32 = 2.5;
/// The share of its price that a term counts for while the outcome is open: a homeless web may land well or badly,
/// and one half of a pair may yet share a `movw`.
const EVEN_ODDS: f32 = 0.5;
/// How many copies' worth a pointer's halves gain from being a pair, and from choosing early. There are only three
/// pointers, and both halves must be in one, so this outranks the single `movw` that other partners gain.
const POINTER_URGENCY: f32 = 4.0;
/// The size of a class whose price counts in full towards choosing early: the upper registers. A narrower counts more.
const USUAL_CLASS: f32 = 16.0;
/// The need, in copies, beyond which webs are equally urgent, and are placed in the order in which they start.
const MOST_URGENT: f32 = 4.0;
/// In copies: the unit of the reasons to spare a register, too small to outweigh any real price.
const TIE_BREAK: f32 = 1e-4;
/// In copies: the least gain that is worth an attempt. It is above all tie-breaks together, so that they start none.
const LEAST_GAIN: f32 = 0.01;
/// The strides by which registers and rounds scatter equal candidates. Being odd, they visit all 32 places.
const SCATTER: [usize; 2] = [11, 13];
/// How many points of a span, and how many crossed pointers, take as long to go through as pricing one term.
const POINTS_PER_STEP: usize = 16;
const CROSSINGS_PER_STEP: usize = 4;
/// The steps that a round may take, for each step of the webs' bulk.
const WORK_PER_ROUND: usize = 70;
/// A web is left alone after this many attempts in a row that gained nothing.
const MAX_FAILURES: u8 = 2;
/// The most webs that one move may displace, and the most registers that it tries.
const MAX_DISPLACED: usize = 10;
const MAX_CANDIDATES: usize = 6;
/// How much bulkier than a web those that it moves may be. Without a limit, each of the many short webs in a long
/// function would move the few long ones, and time would grow with the square of its length.
const MAX_BULK_RATIO: usize = 16;
/// What is added to a mover's bulk for that, so that the smallest webs can still move ordinary ones.
const BULK_ALLOWANCE: usize = 2;

/// Within each of these, the registers of one parity mostly cost a web the same, so that one is priced for all.
const ZONES: [RegSet; 2] = [RegSet(0x0000_fffc), RegSet(0x00fc_0000)];

/// The zones that lie partly in a set.
fn split_by(set: RegSet) -> RegSet {
    ZONES
        .into_iter()
        .filter(|&zone| zone.intersects(set) && !set.contains(zone))
        .fold(RegSet::NONE, |all, zone| all | zone)
}

pub(super) fn homes(graph: &Graph, setting: Setting<'_>) -> Homes {
    let within_loops = unite(graph, &graph.unions);
    let unplaced: Vec<u8> =
        (0..graph.nodes.len()).map(|node| if node < PINNED { node as u8 } else { UNPLACED }).collect();
    let mut starts = vec![unplaced.clone()];
    // Loops that choose for themselves may end up far apart, so the search also starts from one home for all loops.
    if !graph.unions_across_loops.is_empty() && setting.rounds > 1 {
        let throughout = unite(graph, &[&graph.unions[..], &graph.unions_across_loops].concat());
        let mut of_node = unplaced;
        Search::new(graph, setting, &throughout).solve(&throughout, &mut of_node);
        of_node.iter_mut().filter(|home| **home == HOMELESS).for_each(|home| *home = UNPLACED);
        starts.push(of_node);
    }
    let solutions = starts.into_iter().map(|mut of_node| {
        let mut web_of = within_loops.clone();
        let mut solution = Search::new(graph, setting, &web_of).solve(&web_of, &mut of_node);
        // A web that found no home may yet find one for each of its nodes.
        if of_node.contains(&HOMELESS) {
            for (node, home) in of_node.iter_mut().enumerate().filter(|(_, home)| **home == HOMELESS) {
                (web_of[node], *home) = (node, UNPLACED);
            }
            solution = Search::new(graph, setting, &web_of).solve(&web_of, &mut of_node);
        }
        (solution.0, Homes { of_node, taken: solution.1, starts: graph.starts.clone() })
    });
    solutions.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is always one start").1
}

/// Each node's web, after making those of the unions that are possible, the most valuable first.
fn unite(graph: &Graph, unions: &[Union]) -> Vec<usize> {
    let mut webs = Webs::new(graph.nodes.iter().map(|node| vec![node.span.clone()]).collect());
    for &(_, [first, second], node) in unions.iter().sorted_by(|a, b| b.0.total_cmp(&a.0)) {
        if webs.root(second) != webs.root(node) && !webs.unite(first, node) {
            webs.unite(second, node);
        }
    }
    (0..graph.nodes.len()).map(|node| webs.root(node)).collect()
}

impl<'a> Search<'a> {
    /// Webs are numbered by one of their nodes, so most numbers are unused.
    fn new(graph: &Graph, setting: Setting<'a>, web_of: &[usize]) -> Self {
        let mut webs = vec![Web::default(); graph.nodes.len()];
        for (node, &web) in graph.nodes.iter().zip(web_of).skip(PINNED) {
            let web = &mut webs[web];
            match web.spans.last_mut() {
                Some(last) if last.end == node.span.start => last.end = node.span.end,
                _ => web.spans.push(node.span.clone()),
            }
            (web.forbidden, web.heat) = (web.forbidden | node.forbidden, web.heat.max(node.heat));
        }
        let (mut terms, mut pointers) = (Vec::new(), Vec::new());
        let always_uneven = match setting.prices.has_even_copies {
            true => split_by(setting.preserved) | split_by(setting.abi.callee_saved),
            false => ANY,
        };
        // The terms are restated over webs. A copy within one web is gone.
        for mut term in graph.terms.iter().cloned() {
            term.nodes_mut().into_iter().for_each(|node| *node = web_of[*node]);
            let mut befriend = |[a, b]: [usize; 2], gain: f32| {
                for (web, other) in [(a, b), (b, a)].into_iter().filter(|_| a != b && a >= PINNED && b >= PINNED) {
                    if webs[web].partner.is_none_or(|(best, _)| gain > best) {
                        webs[web].partner = Some((gain, other));
                    }
                }
            };
            match term {
                Term::Copy { from, to, .. } if from.contains(&to) => continue,
                Term::CopyTwo { from, to, .. } if from == to => continue,
                Term::CopyTwo { from, to, weight } => {
                    [from, to].into_iter().for_each(|pair| befriend(pair, weight.cycle + weight.word))
                }
                Term::Pointer { halves, weight, point, copies, .. } => {
                    befriend(halves, POINTER_URGENCY * (weight.cycle + weight.word));
                    let need = POINTER_URGENCY * copies * (weight.cycle + weight.word);
                    halves.iter().for_each(|&web| webs[web].need += need);
                    pointers.push((point, terms.len()));
                }
                Term::Class { node, class, price } => {
                    webs[node].need += price * USUAL_CLASS / class.0.count_ones() as f32
                }
                Term::Pair { halves, price } => befriend(halves, price),
                Term::Handover { halves, handover } => befriend(halves, handover.weight.cycle + handover.weight.word),
                Term::Copy { .. } => {}
            }
            let uneven = match term {
                Term::Class { class, .. } => split_by(class),
                Term::Handover { .. } => ANY,
                _ => RegSet::NONE,
            };
            let members: SmallVec<[usize; 4]> = term.nodes_mut().into_iter().map(|web| *web).collect();
            for &member in members.iter().filter(|&&member| member >= PINNED) {
                let web = &mut webs[member];
                if web.terms.last() != Some(&terms.len()) {
                    web.terms.push(terms.len());
                    web.neighbours.extend(members.iter().copied().filter(|&other| other != member));
                    web.uneven |= uneven;
                }
            }
            terms.push(term);
        }
        for web in &mut webs {
            web.uneven |= always_uneven;
            web.neighbours.sort_unstable();
            web.neighbours.dedup();
            for span in &web.spans {
                let within = pointers[pointers.partition_point(|&(point, _)| point < span.start)..].iter();
                let foreign = within
                    .take_while(|&&(point, _)| point < span.end)
                    .filter(|(_, term)| web.terms.binary_search(term).is_err());
                web.crossed.extend(foreign.map(|&(_, term)| term));
            }
            let points: usize = web.spans.iter().map(ExactSizeIterator::len).sum();
            web.bulk = points / POINTS_PER_STEP + web.terms.len() + web.crossed.len() / CROSSINGS_PER_STEP;
        }
        let points = graph.points as usize + 1;
        let homes = (0..webs.len()).map(|web| if web < PINNED { web as u8 } else { UNPLACED }).collect();
        let (taken, owners) = (vec![RegSet::NONE; points], vec![0; 32 * points]);
        let (saving, journal) = (graph.saving, Vec::new());
        Self { setting, saving, webs, terms, homes, taken, owners, users: [0; 32], journal, work: 0 }
    }

    /// Starts from the nodes that already have homes, and gives the total price and the registers taken at each point.
    fn solve(mut self, web_of: &[usize], of_node: &mut [u8]) -> (f32, Vec<RegSet>) {
        let mut order: Vec<usize> = (PINNED..self.webs.len()).filter(|&web| !self.webs[web].spans.is_empty()).collect();
        order.iter().for_each(|&web| self.set(web, of_node[web]));
        // The hottest choose first, then those that live across calls, then those with narrow wishes. Heat counts in
        // powers of two, so that most webs tie and go in order of starting: then they fit wherever their number allows.
        let rank = |web: &Web| {
            let urgency = (web.need / web.heat).min(MOST_URGENT) as i32;
            (-(web.heat.log2() as i32), web.forbidden.is_empty(), -urgency, web.spans[0].start)
        };
        order.sort_by_key(|&web| rank(&self.webs[web]));
        for &web in &order {
            self.place_best(web);
        }
        let bulk: usize = order.iter().map(|&web| self.webs[web].bulk + 1).sum();
        let rounds = self.setting.rounds;
        let budget = self.work + bulk * WORK_PER_ROUND * rounds;
        let mut failures = vec![0; self.webs.len()];
        for (round, &web) in (0..rounds).flat_map(|round| order.iter().map(move |web| (round, web))) {
            if failures[web] < MAX_FAILURES && self.work < budget {
                failures[web] = if self.improve(web, round) > 0.0 { 0 } else { failures[web] + 1 };
            }
        }
        of_node.iter_mut().zip(web_of).for_each(|(home, &web)| *home = self.homes[web]);
        let taken = self.taken.clone();
        // No total is kept along the way, so it is found by taking every web out again.
        (-order.iter().map(|&web| self.lift(web)).sum::<f32>(), taken)
    }

    fn set(&mut self, web: usize, home: u8) {
        let old = std::mem::replace(&mut self.homes[web], home);
        self.work += self.webs[web].bulk;
        for span in &self.webs[web].spans {
            let points = span.start as usize..span.end as usize;
            if old < HOMELESS {
                self.taken[points.clone()].iter_mut().for_each(|taken| taken.0 &= !(1 << old));
            }
            if home < HOMELESS {
                self.taken[points.clone()].iter_mut().for_each(|taken| taken.0 |= 1 << home);
                self.owners[usize::from(home) * self.taken.len()..][points].fill(web as u32);
            }
        }
        self.users.get_mut(usize::from(old)).into_iter().for_each(|users| *users -= 1);
        self.users.get_mut(usize::from(home)).into_iter().for_each(|users| *users += 1);
    }

    /// Places an unplaced web, and gives what that adds to the total.
    fn place(&mut self, web: usize, home: u8) -> f32 {
        let price = self.price_at(web, home);
        self.journal.push((web, UNPLACED));
        self.set(web, home);
        price
    }

    /// The reverse of [`Self::place`].
    fn lift(&mut self, web: usize) -> f32 {
        let home = self.homes[web];
        if home == UNPLACED {
            return 0.0;
        }
        self.journal.push((web, home));
        self.set(web, UNPLACED);
        -self.price_at(web, home)
    }

    fn allowed(&self, web: usize) -> RegSet {
        self.setting.registers & !self.webs[web].forbidden
    }

    fn free_for(&self, web: usize) -> RegSet {
        let points = self.webs[web].spans.iter().flat_map(|span| &self.taken[span.start as usize..span.end as usize]);
        self.allowed(web) & !RegSet(points.fold(0, |all, taken| all | taken.0))
    }

    /// What an unplaced web would add to the total at a home. A term counts once all its webs are placed.
    fn price_at(&mut self, web: usize, home: u8) -> f32 {
        self.homes[web] = home;
        let data = &self.webs[web];
        self.work += data.terms.len() + 1;
        let mut price: f32 = data.terms.iter().map(|&term| self.price_of(&self.terms[term], RegSet::NONE)).sum();
        if home == HOMELESS {
            price += HOMELESS_COPIES * data.heat;
        } else if self.users[usize::from(home)] == 0 {
            // The first web in a register pays for saving it.
            price += self.saving * self.setting.share_of_saving(home);
        }
        // In a pointer register it is in the way of the accesses that it lives across.
        if (X..HOMELESS).contains(&home) {
            let blocking = |term: &Term| self.price_of(term, RegSet::one(home)) - self.price_of(term, RegSet::NONE);
            price += data.crossed.iter().map(|&term| blocking(&self.terms[term])).sum::<f32>();
        }
        self.homes[web] = UNPLACED;
        price
    }

    fn price_of(&self, term: &Term, also_taken: RegSet) -> f32 {
        let (prices, home) = (self.setting.prices, |web: usize| self.homes[web]);
        match *term {
            Term::Copy { from, to, weight } => match (from.map(home), home(to)) {
                ([a, b], to) if a.max(b).max(to) < HOMELESS => {
                    weight.of(prices.copy(a, to)).min(weight.of(prices.copy(b, to)))
                }
                ([a, b], to) if a.max(b).max(to) == UNPLACED => 0.0,
                _ => EVEN_ODDS * weight.of(prices.typical_copy),
            },
            Term::CopyTwo { from, to, weight } => match (from.map(home), to.map(home)) {
                ([a, b], [c, d]) if a.max(b).max(c).max(d) < HOMELESS => prices.copy_two([a, b], [c, d], weight),
                (from, to) => {
                    let one = |from: u8, to: u8| match from.max(to) {
                        UNPLACED => 0.0,
                        HOMELESS => EVEN_ODDS * weight.of(prices.typical_copy),
                        _ => EVEN_ODDS * weight.of(prices.copy(from, to)),
                    };
                    one(from[0], to[0]) + one(from[1], to[1])
                }
            },
            Term::Class { node, class, price } => match home(node) {
                HOMELESS => EVEN_ODDS * price,
                home if home == UNPLACED || holds(class, home) => 0.0,
                _ => price,
            },
            Term::Pair { halves, price } => match halves.map(home) {
                [low, high] if low.max(high) == UNPLACED || (low % 2 == 0 && high == low + 1) => 0.0,
                _ => price,
            },
            Term::Handover { halves, handover } => match halves.map(home) {
                homes if homes.contains(&UNPLACED) => 0.0,
                homes => handover.price(homes, self.setting),
            },
            Term::Pointer { halves, access, copies, weight, point } => {
                let from = halves.map(home);
                if from[0].max(from[1]) == UNPLACED {
                    return 0.0;
                }
                let is_pointer = matches!(from[0], X | Y | Z) && from[1] == from[0] + 1;
                if is_pointer && access[usize::from(from[0] - X) / 2] == 0.0 {
                    return 0.0;
                }
                // Otherwise the assigner will take the cheapest of the three, copying the halves there if it must.
                let own = set_of(from.into_iter().filter(|&home| home < HOMELESS));
                let taken = (self.taken[point as usize] | also_taken | self.setting.preserved) & !own;
                let unit = weight.of(prices.typical_copy);
                let through = |(pair, access): (u8, f32)| {
                    let is_homeless = from.contains(&HOMELESS);
                    let copy = if is_homeless { unit + unit } else { prices.copy_two(from, [pair, pair + 1], weight) };
                    let borrowing = if taken.intersects(RegSet::pair(pair)) { BORROWING_COPIES * unit } else { 0.0 };
                    access + copies * (copy + borrowing)
                };
                let possible = [X, Y, Z].into_iter().zip(access).filter(|way| way.1.is_finite());
                possible.map(through).fold(f32::INFINITY, f32::min)
            }
        }
    }

    /// The registers at which a web's price may differ from that at the others of their zone.
    fn distinct_for(&self, web: usize) -> RegSet {
        let data = &self.webs[web];
        let homes = data.neighbours.iter().map(|&other| self.homes[other]).filter(|&home| home < HOMELESS);
        homes.fold(data.uneven, |all, home| all | RegSet::pair(home & !1))
    }

    /// The prices of an unplaced web at some registers, alone or with its unplaced partner beside it.
    fn options(&mut self, web: usize, among: RegSet, partner: Option<(usize, RegSet)>) -> SmallVec<[(f32, u8); 32]> {
        let mut options = SmallVec::new();
        let movers = || [web].into_iter().chain(partner.map(|partner| partner.0));
        let distinct = movers().fold(RegSet::NONE, |all, mover| all | self.distinct_for(mover));
        let work: usize = movers().map(|mover| self.webs[mover].terms.len() + 1).sum();
        // By zone, by parity, and by which halves of the pair are in use elsewhere.
        let mut known = [[[None; 4]; 2]; ZONES.len()];
        for home in among.iter().filter(|&home| partner.is_none_or(|(_, free)| holds(free, home ^ 1))) {
            let is_used = |home: u8| usize::from(self.users[usize::from(home)] > 0);
            let usage = is_used(home) + if partner.is_some() { 2 * is_used(home ^ 1) } else { 0 };
            let zone = ZONES.iter().position(|&zone| holds(zone & !distinct, home));
            let mut own = None;
            let alike = zone.map_or(&mut own, |zone| &mut known[zone][usize::from(home % 2)][usage]);
            self.work += if alike.is_some() { work } else { 0 };
            let price = *alike.get_or_insert_with(|| {
                let mut price = self.price_at(web, home);
                if let Some((partner, _)) = partner {
                    self.homes[web] = home;
                    price += self.price_at(partner, home ^ 1);
                    self.homes[web] = UNPLACED;
                }
                price
            });
            // Among equals, spare the registers that can do more, and the pairs that are still whole.
            let is_whole_pair = partner.is_none() && holds(among, home ^ 1);
            let scarcity = u8::from(home >= X) * 4 + u8::from(holds(UPPER, home)) * 2 + u8::from(is_whole_pair);
            options.push((price + f32::from(scarcity) * self.webs[web].heat * TIE_BREAK, home));
        }
        options
    }

    fn best(&mut self, web: usize, partner: Option<usize>) -> Option<(f32, u8)> {
        let (free, partner) = (self.free_for(web), partner.map(|partner| (partner, self.free_for(partner))));
        self.options(web, free, partner).into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Places a web if it is unplaced, and its partner with it if they fit in a pair.
    fn place_best(&mut self, web: usize) -> f32 {
        if self.homes[web] != UNPLACED {
            return 0.0;
        }
        let partner =
            self.webs[web].partner.map(|(_, partner)| partner).filter(|&partner| self.homes[partner] == UNPLACED);
        if let Some(partner) = partner
            && let Some((_, home)) = self.best(web, Some(partner))
        {
            return self.place(web, home) + self.place(partner, home ^ 1);
        }
        let home = self.best(web, None).map_or(HOMELESS, |(_, home)| home);
        self.place(web, home)
    }

    fn may_move(&self, mover: usize, moved: usize) -> bool {
        self.webs[moved].bulk <= MAX_BULK_RATIO * (self.webs[mover].bulk + BULK_ALLOWANCE)
    }

    fn roll_back(&mut self, length: usize) {
        while self.journal.len() > length
            && let Some((web, home)) = self.journal.pop()
        {
            self.set(web, home);
        }
    }

    /// Tries better homes for a web, alone and with its partner, and gives the gain.
    fn improve(&mut self, web: usize, round: usize) -> f32 {
        let partner = self.webs[web].partner.map(|(_, partner)| partner).filter(|&other| self.may_move(web, other));
        let threshold = self.webs[web].heat * LEAST_GAIN;
        for partner in partner.map(Some).into_iter().chain([None]) {
            self.journal.clear();
            let lifted = self.lift(web) + partner.map_or(0.0, |partner| self.lift(partner));
            let mut options = smallvec![];
            if -lifted > threshold {
                // Each is priced as if it were free. That bounds its gain, so only those that could gain are tried.
                options = self.options(web, self.allowed(web), partner.map(|partner| (partner, self.allowed(partner))));
                options.retain(|option| option.0 + lifted < -threshold);
                // Free registers first among equals; each round starts elsewhere among the rest.
                let free = self.free_for(web);
                let level = |price: f32| (price / threshold) as i64;
                options.sort_by_key(|&(price, home)| {
                    (level(price), !holds(free, home), (usize::from(home) * SCATTER[0] + round * SCATTER[1] + web) % 32)
                });
            }
            let length = self.journal.len();
            for (_, home) in options.into_iter().take(MAX_CANDIDATES) {
                match self.force(web, home, partner).map(|change| change + lifted) {
                    // A move that gains nothing stays too, since it may open the way for one that does.
                    Some(change) if change <= 0.0 => return -change,
                    _ => self.roll_back(length),
                }
            }
            self.roll_back(0);
        }
        0.0
    }

    /// Puts an unplaced web and its partner at a home, and those that were in the way wherever they then do best.
    fn force(&mut self, web: usize, home: u8, partner: Option<usize>) -> Option<f32> {
        let moved = [(web, home)].into_iter().chain(partner.map(|partner| (partner, home ^ 1)));
        let mut displaced: SmallVec<[usize; 16]> = SmallVec::new();
        for (web, home) in moved.clone() {
            let (owners, mut latest) = (&self.owners[usize::from(home) * self.taken.len()..], None);
            for points in self.webs[web].spans.iter().map(|span| span.start as usize..span.end as usize) {
                for (&taken, &owner) in self.taken[points.clone()].iter().zip(&owners[points]) {
                    let owner = owner as usize;
                    if holds(taken, home) && latest.replace(owner) != Some(owner) && !displaced.contains(&owner) {
                        (displaced.len() < MAX_DISPLACED && self.may_move(web, owner))
                            .then(|| displaced.push(owner))?;
                    }
                }
            }
        }
        // A pair is displaced whole, so that it can come down as a pair elsewhere.
        for index in 0..displaced.len() {
            let beside = |&partner: &usize| {
                self.homes[partner] == self.homes[displaced[index]] ^ 1
                    && !displaced.contains(&partner)
                    && self.may_move(web, partner)
            };
            let partner = self.webs[displaced[index]].partner.map(|(_, partner)| partner).filter(beside);
            displaced.extend(partner);
        }
        displaced.sort_by(|&a, &b| self.webs[b].need.total_cmp(&self.webs[a].need));
        let mut change: f32 = displaced.iter().map(|&web| self.lift(web)).sum();
        change += moved.map(|(web, home)| self.place(web, home)).sum::<f32>();
        Some(change + displaced.iter().map(|&web| self.place_best(web)).sum::<f32>())
    }
}
