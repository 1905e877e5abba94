use super::*;
use crate::life::reference::drawn;
use crate::pattern::{About, Pattern, Reader};

fn names(catalog: &Catalog, indices: Vec<usize>) -> Vec<&str> {
    indices.into_iter().map(|index| catalog.entries()[index].name()).collect()
}

#[test]
fn the_built_in_entries_are_described_and_distinct() {
    let catalog = Catalog::built_in();
    assert!(catalog.entries().len() >= 100);
    for (index, entry) in catalog.entries().iter().enumerate() {
        let Facts { description, category, aliases, .. } = entry.facts();
        assert!(
            description.as_ref().is_some_and(|text| text.len() <= 78) && category.is_some(),
            "{}",
            entry.name()
        );
        for name in aliases.iter().map(String::as_str).chain([entry.name()]) {
            assert_eq!(catalog.find(name), Some(index), "{name}");
        }
    }
}

#[test]
fn names_are_found_loosely_and_despite_slips() {
    let catalog = Catalog::built_in();
    assert_eq!(
        (catalog.find("glider-GUN"), catalog.find("gosper"), catalog.find("glide")),
        (Some(6), Some(6), None)
    );
    assert_eq!(names(&catalog, catalog.search("glider"))[0], "Glider");
    assert_eq!(names(&catalog, catalog.search("sirrob")), ["Sir Robin"]);
    assert_eq!(names(&catalog, catalog.nearest("pulser", 0.6))[0], "Pulsar");
    assert_eq!(catalog.narrowed("Still-Lifes").unwrap().categories(), ["still life"]);
}

#[test]
fn a_broken_catalog_names_the_line_and_the_pattern() {
    for broken in [
        "rle = \"3o",
        "rle = \"3k!\"",
        "alive_cells = [[1, \"a\"]]",
        "rle = \"o\"\nrule = \"B9\"",
        "alive_cell = []",
    ] {
        let message = file::parse_checked(&format!("[Good]\nrle = \"o\"\n[\"Not good\"]\n{broken}\n"))
            .unwrap_err()
            .to_string();
        assert!(message.starts_with("line 4: pattern \"Not good\": "), "{message}");
    }
}

#[test]
fn adding_to_a_file_keeps_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("patterns.toml");
    let old = "# Mine\n[Dot] # the first\naliases = [\"spot\"]\nalive_cells = [[0, 0]]\n\n# The end";
    std::fs::write(&path, old).unwrap();
    let pattern = |name| Pattern { about: About::named(name), world: drawn("ooo", "HighLife") };
    add_to_file(&path, &pattern("Row")).unwrap();
    assert!(std::fs::read_to_string(&path).unwrap().starts_with(old));
    add_to_file(&path, &pattern("DOT")).unwrap();
    let (text, catalog) = (std::fs::read_to_string(&path).unwrap(), Catalog::open(&path).unwrap());
    assert!(["# Mine", "# the first", "spot", "# The end"].iter().all(|kept| text.contains(kept)), "{text}");
    let patterns: Vec<Pattern> =
        catalog.entries().iter().map(|entry| entry.load(&Reader::default()).unwrap().pattern).collect();
    assert_eq!(patterns, [pattern("Dot"), pattern("Row")]);
}

#[test]
fn a_folder_is_listed_without_being_read() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("guns")).unwrap();
    for name in ["b.rle.gz", "A.cells", "guns/c.mc", "notes.pdf", ".hidden.rle"] {
        std::fs::write(folder.path().join(name), "not a pattern").unwrap();
    }
    let catalog = Catalog::open(folder.path()).unwrap();
    assert_eq!(
        (names(&catalog, catalog.by_category()), catalog.categories()),
        (vec!["A", "b", "c"], vec!["files", "guns"])
    );
}
