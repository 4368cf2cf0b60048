//! Imports run one way: among the modules of one parent, none leads back to itself.

use crate::tools::fixture;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The names from the crate's root down to a module or an item.
type Names = Vec<String>;

/// The source of each module below `folder`, without its tests.
fn read_modules(folder: &Path, parent: &[String], modules: &mut BTreeMap<Names, String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        if name.ends_with("tests") {
            continue;
        }
        let mut names = parent.to_vec();
        names.extend(Some(name).filter(|name| name != "mod"));
        if path.is_dir() {
            read_modules(&path, &names, modules);
        } else {
            let source = std::fs::read_to_string(path).unwrap();
            modules.insert(names, source.split("\nmod tests {").next().unwrap().to_owned());
        }
    }
}

/// Each path of a tree of imports, such as `super::{a, b::{c, d}}`, that stands in `module`.
fn paths(tree: &str, module: &Names) -> Vec<Names> {
    let mut all = Vec::new();
    let mut open = vec![module.clone()];
    for part in tree.split_inclusive(['{', '}', ',']) {
        let mut path = open.last().unwrap().clone();
        for name in part.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty()) {
            match name {
                "crate" => path.clear(),
                "super" => path.truncate(path.len() - 1),
                _ => path.push(name.to_owned()),
            }
        }
        match part.chars().last() {
            Some('{') => open.push(path.clone()),
            Some('}') => open.truncate(open.len() - 1),
            _ => {}
        }
        all.push(path);
    }
    all
}

#[test]
fn no_module_imports_one_that_imports_it() {
    let mut modules = BTreeMap::new();
    read_modules(&fixture("src"), &[], &mut modules);
    // The program is a crate of its own.
    modules.retain(|names, _| names[0] != "cli");
    let mut imports = BTreeSet::new();
    for (module, source) in &modules {
        let trees = source.split("use ").filter(|rest| rest.starts_with("crate::") || rest.starts_with("super::"));
        for path in trees.flat_map(|rest| paths(rest.split(';').next().unwrap(), module)) {
            if let Some(fork) = module.iter().zip(&path).position(|(own, other)| own != other)
                && modules.contains_key(&path[..=fork])
            {
                imports.insert((module[..=fork].join("::"), path[..=fork].join("::")));
            }
        }
    }
    assert!(imports.contains(&("pipeline".into(), "spirv".into())));
    // What imports nothing is in no cycle, and neither is what imports only such modules.
    loop {
        let importers: BTreeSet<String> = imports.iter().map(|(importer, _)| importer.clone()).collect();
        let before = imports.len();
        imports.retain(|(_, imported)| importers.contains(imported));
        if imports.len() == before {
            break;
        }
    }
    assert!(imports.is_empty(), "these lead into a cycle: {imports:#?}");
}
