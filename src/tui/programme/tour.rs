//! The order of the tour.

use std::collections::HashMap;

use crate::catalog::Catalog;

/// Fewer of the usual stops than this make no tour.
const FEWEST_STOPS: usize = 12;

/// The usual stops, if the catalog has them. Otherwise all its entries, one of each category in turn.
pub fn tour(catalog: &Catalog) -> Vec<usize> {
    let stops: Vec<usize> = stops().filter_map(|name| catalog.find(name)).collect();
    if stops.len() >= FEWEST_STOPS {
        return stops;
    }
    let mut seen: HashMap<&str, usize> = HashMap::new();
    let mut order: Vec<usize> = (0..catalog.entries().len()).collect();
    order.sort_by_cached_key(|&index| {
        *seen.entry(catalog.entries()[index].category()).and_modify(|count| *count += 1).or_default()
    });
    order
}

fn stops() -> impl Iterator<Item = &'static str> {
    include_str!("../../../assets/tour.txt").lines().filter(|line| !line.starts_with('#'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stop_is_in_the_catalog_and_unlike_the_one_before() {
        let catalog = Catalog::built_in();
        let categories: Vec<&str> =
            tour(&catalog).into_iter().map(|index| catalog.entries()[index].category()).collect();
        assert_eq!(categories.len(), stops().count());
        assert!(categories.windows(2).all(|pair| pair[0] != pair[1]), "{categories:?}");
    }
}
