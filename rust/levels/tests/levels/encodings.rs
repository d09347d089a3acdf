//! Names link triggers to their targets, however the file is encoded.

use surf_levels::*;

use crate::support::*;

const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

/// A teleport to `target`, then a destination with each of the names.
fn file(format: Format, target: &[u8], names: &[&[u8]]) -> Vec<u8> {
    let (teleport, destination) = match format {
        Format::Map => (
            trigger("trigger_teleport", "target=~"),
            entity("info_teleport_destination", "targetname=~", ""),
        ),
        Format::Vmf => (
            source_trigger("trigger_teleport", "target=~", ""),
            source_entity("info_teleport_destination", "targetname=~"),
        ),
    };
    let named = |text: &str, name: &[u8]| {
        let (before, after) = text.split_once('~').unwrap();
        [before.as_bytes(), name, after.as_bytes()].concat()
    };
    let destinations = names.iter().flat_map(|name| named(&destination, name));
    named(&teleport, target)
        .into_iter()
        .chain(destinations)
        .collect()
}

/// Which of the file's destinations its teleport leads to, and that one's name.
fn link(bytes: &[u8], format: Format) -> Option<(usize, String)> {
    let level = read(bytes, format, &options()).unwrap();
    let Behavior::Teleport { destination, .. } = behaviors(&level)[0] else {
        panic!("no teleport");
    };
    destination.map(|index| (index - 1, level.entities[index].name.clone()))
}

#[test]
fn names_that_differ_in_the_file_lead_to_different_places() {
    let pairs: [(&str, [&[u8]; 2]); 9] = [
        ("Windows-1252", [b"caf\xe8", b"caf\xe9"]),
        ("Windows-1252's own letters", [b"\x8aa", b"\x8ea"]),
        ("bytes that Windows-1252 lacks", [b"a\x81", b"a\x8d"]),
        (
            "Windows-1251",
            [b"\xf1\xf2\xe0\xf0\xf2", b"\xf1\xf2\xee\xf0\xf2"],
        ),
        ("Shift JIS", [b"\x8a\x4a\x8e\x6e", b"\x8f\x49\x97\xb9"]),
        (
            "GBK that looks like two cases",
            [b"\xc6\xf0\xb5", b"\xe6\xd0\xb5"],
        ),
        ("UTF-8", ["Ê".as_bytes(), "Ú".as_bytes()]),
        (
            "UTF-8 with a stray byte",
            [b"\xc3\xa9\xfe", b"\xc3\xa9\xff"],
        ),
        ("UTF-8 that is cut short", [b"a\xe2\x82", b"a\xe2\x83"]),
    ];
    for (what, names) in pairs {
        for format in [Format::Map, Format::Vmf] {
            for mark in [&[], UTF8_BOM] {
                for (index, target) in names.into_iter().enumerate() {
                    let found = link(&[mark, &file(format, target, &names)].concat(), format);
                    assert_eq!(found.map(|(at, _)| at), Some(index), "{what} in {format:?}");
                }
            }
        }
    }
}

#[test]
fn a_name_links_across_encodings_and_cases() {
    let spellings: [&[u8]; 4] = ["café".as_bytes(), "CAFÉ".as_bytes(), b"caf\xe9", b"CAF\xc9"];
    for target in spellings {
        for name in spellings {
            let (at, name) =
                link(&file(Format::Map, target, &[b"cafe", name]), Format::Map).unwrap();
            assert_eq!((at, name.to_lowercase().as_str()), (1, "café"));
        }
    }
}

#[test]
fn unicode_text_stays_as_it_was_written() {
    const NAME: &str = "старт🏄";
    for format in [Format::Map, Format::Vmf] {
        let utf8 = file(
            format,
            NAME.as_bytes(),
            &["старт🏁".as_bytes(), NAME.as_bytes()],
        );
        let text = str::from_utf8(&utf8).unwrap();
        let units: Vec<u16> = format!("\u{feff}{text}//").encode_utf16().collect();
        let utf16 = |bytes: fn(u16) -> [u8; 2]| units.iter().copied().flat_map(bytes).collect();
        let little: Vec<u8> = utf16(u16::to_le_bytes);
        let files = [
            ("UTF-8", utf8.clone()),
            ("a BOM", [UTF8_BOM, &utf8].concat()),
            ("a stray byte elsewhere", [b"// \xe9\n", &utf8[..]].concat()),
            ("UTF-16BE", utf16(u16::to_be_bytes)),
            (
                "half a surrogate pair",
                [&little[..], b"\x00\xd8\n\x00"].concat(),
            ),
            ("an odd last byte", [&little[..], b"\x1a"].concat()),
            ("UTF-16LE", little),
        ];
        for (what, bytes) in files {
            assert_eq!(link(&bytes, format), Some((1, NAME.to_owned())), "{what}");
        }
    }
}
