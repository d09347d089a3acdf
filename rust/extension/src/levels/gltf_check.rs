//! What must hold of a glTF file before Godot's reader gets it, which follows any path that a file
//! names and reports faults only as a code.

use godot::classes::Json;
use godot::prelude::*;
use surf_levels::limits::MAX_NESTING;
use surf_levels::{Error, excerpt};

const GLB_MAGIC: &[u8] = b"glTF";
/// The file's header, then the first chunk's.
const GLB_JSON_START: usize = 20;

pub(super) fn check(bytes: &[u8], folder: &GString) -> Result<(), Error> {
    let mut json = Json::new_gd();
    let text = String::from_utf8_lossy(json_part(bytes)?);
    if json.parse(text.trim_start_matches('\u{feff}').trim_end_matches('\0'))
        != godot::global::Error::OK
    {
        let line = usize::try_from(json.get_error_line())
            .ok()
            .map(|line| line + 1);
        return Err(Error {
            line,
            cause: format!(
                "not valid glTF: {}",
                excerpt(&json.get_error_message().to_string())
            ),
        });
    }
    let document = json.get_data();
    if field(&document, "asset").is_nil() {
        return Err(Error::new("not valid glTF: there is no `asset`"));
    }
    for (kind, is_needed) in [("buffers", true), ("images", false)] {
        for item in items(&field(&document, kind)) {
            check_uri(&field(&item, "uri"), folder, is_needed)?;
        }
    }
    check_tree(&items(&field(&document, "nodes")))
}

fn json_part(bytes: &[u8]) -> Result<&[u8], Error> {
    if bytes.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    if !bytes.starts_with(GLB_MAGIC) {
        return Ok(bytes);
    }
    let length_at = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let whole = length_at(8).filter(|&length| length <= bytes.len());
    whole
        .and_then(|_| bytes.get(GLB_JSON_START..)?.get(..length_at(12)?))
        .ok_or_else(|| {
            Error::new(format!(
                "the file is cut short, after {} bytes",
                bytes.len()
            ))
        })
}

fn check_uri(uri: &Variant, folder: &GString, is_needed: bool) -> Result<(), Error> {
    if uri.is_nil() || uri.stringify().begins_with("data:") {
        return Ok(());
    }
    let path = decode(&uri.stringify())?.replace('\\', "/");
    if path.starts_with('/')
        || path.contains(':')
        || path.split('/').any(|part| part.trim() == "..")
    {
        let cause = format!(
            "`{}` is outside the level's folder; move it inside, or export a .glb",
            excerpt(&path)
        );
        return Err(Error::new(cause));
    }
    if is_needed && !godot::classes::FileAccess::file_exists(&folder.path_join(&path)) {
        return Err(Error::new(format!(
            "it needs the file `{}` beside it",
            excerpt(&path)
        )));
    }
    // Godot tries an image's path as a resource first, and a resource can hold a script.
    let extension = path
        .rsplit('.')
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase();
    if !is_needed
        && ![
            "png", "jpg", "jpeg", "webp", "ktx", "ktx2", "dds", "tga", "bmp",
        ]
        .contains(&extension.as_str())
    {
        return Err(Error::new(format!("`{}` is not an image", excerpt(&path))));
    }
    Ok(())
}

/// Godot's decoders differ on anything but two upper-case digits, and the path that is checked must
/// be the one that is opened.
fn decode(uri: &GString) -> Result<String, Error> {
    let is_digit = |byte: &u8| matches!(byte, b'0'..=b'9' | b'A'..=b'F');
    let is_escape = |after: &str| {
        after
            .as_bytes()
            .get(..2)
            .is_some_and(|digits| digits.iter().all(is_digit))
    };
    let text = uri.to_string();
    if !text.split('%').skip(1).all(is_escape) {
        return Err(Error::new(format!(
            "Godot cannot read a % escape in `{}`",
            excerpt(&text)
        )));
    }
    Ok(uri.replace("+", "%2B").uri_decode().to_string())
}

/// Godot walks the nodes by recursion, so a loop or a great depth would end the game.
fn check_tree(nodes: &[Variant]) -> Result<(), Error> {
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for child in items(&field(node, "children")) {
            let index = child.try_to::<f64>().ok().filter(|&index| index >= 0.0);
            match index.and_then(|index| parents.get_mut(index as usize)) {
                Some(slot @ None) => *slot = Some(parent),
                _ => {
                    return Err(Error::new(format!(
                        "not valid glTF: node {parent} has a missing or shared child"
                    )));
                }
            }
        }
    }
    let is_too_deep = |node: usize| {
        std::iter::successors(parents[node], |&above| parents[above])
            .nth(MAX_NESTING)
            .is_some()
    };
    match (0..nodes.len()).find(|&node| is_too_deep(node)) {
        Some(node) => Err(Error::new(format!(
            "node {node} is nested deeper than {MAX_NESTING} levels"
        ))),
        None => Ok(()),
    }
}

fn field(object: &Variant, key: &str) -> Variant {
    object
        .try_to::<VarDictionary>()
        .ok()
        .and_then(|object| object.get(key))
        .unwrap_or_default()
}

fn items(list: &Variant) -> Vec<Variant> {
    list.try_to::<VarArray>()
        .map(|list| list.iter_shared().collect())
        .unwrap_or_default()
}
