use super::{Tiers, faults};

const TIERS: Tiers = &[&["model"], &["volumes"], &["body"], &["runs", "levels"]];
const CRATE: [(&str, &str); 8] = [
    ("lib.rs", "pub use body::Body; pub use runs::*; fn top() {}"),
    ("model/mod.rs", "pub use hull::Hull;"),
    ("model/hull.rs", "pub struct Hull;"),
    ("volumes/mod.rs", ""),
    ("body/mod.rs", "pub use node::{Node as Body, node};"),
    (
        "body/node.rs",
        "pub struct Node(crate::model::Hull); pub struct SurfCharacterBody3D; pub fn node() {}
        #[macro_export] macro_rules! shout { () => {} }",
    ),
    ("runs/mod.rs", "pub struct Timer(crate::Body);"),
    ("levels/mod.rs", ""),
];

/// The faults of `CRATE` with these files added or replaced.
fn with(files: &[(&str, &str)]) -> Vec<String> {
    let files = CRATE.iter().chain(files);
    let texts = files.map(|&(file, text)| (file.into(), text.into()));
    Vec::from_iter(faults(&texts.collect(), TIERS).unwrap())
}

#[track_caller]
fn assert_one(files: &[(&str, &str)], expected: &str) {
    let found = with(files);
    assert!(
        matches!(&found[..], [fault] if fault.contains(expected)),
        "{files:?} gave {found:?}"
    );
}

#[test]
fn a_fault_names_the_line_and_where_the_item_really_is() {
    assert_eq!(
        with(&[("model/a.rs", "\nuse crate::Body;\nfn f(_: Body) {}")]),
        ["model/a.rs:2 uses `crate::Body` of body/node.rs, which does not come before model"]
    );
}

#[test]
fn a_later_folder_is_found_however_it_is_named() {
    for text in [
        "use crate::{model::Hull, body::{Body as B}};",
        "pub use crate::Body;",
        "use super::super::body::node::*;",
        "use crate::body::node;",
        "fn f() { use crate::Body; }",
        "fn f() -> Vec<crate::Body> {}",
        "fn f() { crate::body::node(); }",
        "fn f() { crate::shout!(); }",
        "fn f() { vec![(1, crate::Body::new::<u8>())]; }",
        "use crate::*; fn f(_: Body) {}",
        "mod inner { type T = super::super::super::Body; }",
        "macro_rules! m { () => { $crate::body::Body } }",
        "macro_rules! m { () => { use $crate::{model::Hull, body::Body}; } }",
        "#[class(base = crate::Body)] struct S;",
    ] {
        let found = with(&[("model/a.rs", text)]);
        let is_found = found.iter().any(|fault| fault.contains("of body/node.rs"));
        assert!(is_found, "{text} gave {found:?}");
    }
    assert_one(&[("model/a.rs", "use crate::Timer;")], "of runs/mod.rs");
    assert_one(&[("model/a.rs", "use crate::top;")], "of lib.rs");
}

#[test]
fn what_only_looks_like_an_import_is_none() {
    for text in [
        "/// See [`crate::Body`].\nconst A: &str = \"crate::Body\"; // crate::Body",
        "use other::body::Body; fn f(body: Body) { body.go(); }",
        "#[cfg(test)] mod tests { use crate::Body; }",
        "use super::*; pub(crate) fn f(hull: Hull) { println!(\"{}\", hull); }",
    ] {
        assert_eq!(with(&[("model/a.rs", text)]), [""; 0], "{text}");
    }
}

#[test]
fn folders_of_one_tier_do_not_import_each_other() {
    let file = ("levels/a.rs", "use crate::runs::Timer;");
    assert_one(&[file], "does not come before levels");
}

#[test]
fn a_file_outside_the_folders_is_a_fault() {
    for file in ["loose.rs", "model.rs", "other/mod.rs"] {
        assert_one(&[(file, "")], &format!("{file} is in none of the folders"));
    }
}

#[test]
fn only_a_volumes_signal_may_name_the_bodys_class() {
    const CLASS: &str = "Gd<crate::body::node::SurfCharacterBody3D>";
    let signal = format!("#[signal] fn entered(body: {CLASS});");
    for allowed in [
        format!("impl V {{ {signal} }}"),
        format!("macro_rules! m {{ () => {{ {signal} }} }}"),
    ] {
        assert_eq!(with(&[("volumes/a.rs", &allowed)]), [""; 0]);
        assert_one(&[("model/a.rs", &allowed)], "of body/node.rs");
    }
    for refused in [
        &format!("m! {{ {signal} fn other(body: {CLASS}) {{}} }}"),
        "m! { #[signal] fn entered(body: crate::Body); }",
    ] {
        assert_one(&[("volumes/a.rs", refused)], "of body/node.rs");
    }
}

#[test]
fn a_circle_is_found_through_re_exports() {
    assert_one(
        &[
            ("model/mod.rs", "pub use {a::A, b::*, hull::Hull};"),
            ("model/a.rs", "pub struct A(super::B);"),
            ("model/b.rs", "pub struct B(crate::model::Hull);"),
            ("model/hull.rs", "pub struct Hull(super::A);"),
        ],
        "model/a.rs is in a circle: it uses `super::B` of model/b.rs, which uses \
         `crate::model::Hull` of model/hull.rs, which uses `super::A` of model/a.rs",
    );
}

#[test]
fn a_parent_and_child_may_use_each_other_only_as_parts_of_one_type() {
    let parent = ("levels/mod.rs", "struct Level(part::Part);");
    let part = "use super::Level; pub struct Part;";
    assert_one(&[parent, ("levels/part.rs", part)], "is in a circle");
    let part = format!("{part} impl Level {{}}");
    assert_eq!(with(&[parent, ("levels/part.rs", &part)]), [""; 0]);
}
