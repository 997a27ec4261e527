//! Chooses the registers of a function's parameters and of its result, where all its callers can be told.
//!
//! A byte is handed over at its home, unless the callers would pay more for that than the function does for one copy.

use super::graph::PINNED;
use super::handover::{Handover, on_offer};
use super::search::Homes;
use super::{HOMELESS, Setting};
use crate::abi::{Places, set_of};
use crate::machine_ssa::Function;

pub(super) fn of_parameters(function: &Function, homes: &Homes, setting: Setting<'_>) -> Places {
    let usual = function.parameter_registers();
    if setting.tolls.is_none() {
        return std::array::from_fn(|register| Some(register as u8).filter(|register| usual.contains(register)));
    }
    let weight = setting.prices.weight(function.blocks[function.entry()].frequency);
    // The parameters are the first nodes of all.
    let nodes = |handover: Handover| handover.positions_in(usual).map(|both| both.map(|at| PINNED + at));
    let handovers = Handover::all(usual, weight, false).map(|handover| (handover, nodes(handover)));
    choose(&handovers.collect::<Vec<_>>(), function, homes, setting)
}

/// Each handover comes with its nodes, unless it is made of constants.
pub(super) fn choose(
    handovers: &[(Handover, Option<[usize; 2]>)],
    function: &Function,
    homes: &Homes,
    setting: Setting<'_>,
) -> Places {
    let mut chosen = Places::default();
    let mut free = on_offer(setting, handovers.iter().any(|(handover, _)| handover.is_result));
    let homed =
        handovers.iter().map(|&(it, nodes)| (it, nodes.map_or([HOMELESS; 2], |it| it.map(|node| homes.of_node[node]))));
    let mut others = Vec::new();
    for (handover, homes) in homed {
        let gains = || handover.price(homes, setting) < handover.price_through(handover.usual, homes, setting);
        if handover.fits(homes, free) && (homes == handover.usual || gains()) {
            handover.usual.into_iter().zip(homes).for_each(|(usual, home)| chosen[usize::from(usual)] = Some(home));
            free = free & !set_of(homes);
        } else {
            others.push((handover, homes));
        }
    }
    for (handover, homes) in others {
        let pairs = free.iter().flat_map(|low| free.iter().map(move |high| [low, high]));
        let price = |places: &[u8; 2]| {
            let saving: f32 = set_of(*places).iter().map(|place| setting.share_of_saving(place)).sum();
            handover.price_through(*places, homes, setting) + saving * setting.price_of_saving(function)
        };
        let best = pairs.filter(|&places| handover.fits(places, free)).min_by(|a, b| price(a).total_cmp(&price(b)));
        let best = best.expect("the usual registers are among those on offer");
        handover.usual.into_iter().zip(best).for_each(|(usual, place)| chosen[usize::from(usual)] = Some(place));
        free = free & !set_of(best);
    }
    chosen
}
