//! The archives that maps and games keep their files in.

use crate::record::Record;
use crate::{Files, Lzma};

/// Written here, since the zip crate cannot write LZMA.
pub fn zip(files: &Files, lzma: Option<Lzma>) -> Vec<u8> {
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        let packed = lzma.map(|lzma| {
            let (properties, stream) = lzma(bytes);
            [&[9, 20, 5, 0], &properties[..], &stream].concat()
        });
        let stored = packed.as_ref().unwrap_or(bytes);
        let sizes = [crc32fast::hash(bytes) as usize, stored.len(), bytes.len()];
        let common =
            Record::new(26).numbers(0, 2, &[20, 0, if lzma.is_some() { 14 } else { 0 }, 0, 33]);
        let common = common.ints(10, &sizes).numbers(22, 2, &[name.len()]).0;
        let entry = Record::default().bytes(0, b"PK\x01\x02").bytes(6, &common);
        directory.extend(
            entry
                .ints(42, &[archive.len()])
                .bytes(46, name.as_bytes())
                .0,
        );
        for part in [b"PK\x03\x04", &common[..], name.as_bytes(), stored] {
            archive.extend_from_slice(part);
        }
    }
    let end = Record::new(22)
        .bytes(0, b"PK\x05\x06")
        .numbers(8, 2, &[files.len(); 2]);
    let end = end.ints(12, &[directory.len(), archive.len()]).0;
    archive.extend(directory.iter().chain(&end));
    archive
}

/// `x_dir.vpk` and `x_000.vpk`. The first two bytes of each file are in the directory.
pub fn vpk(files: &Files) -> [Vec<u8>; 2] {
    let (mut tree, mut volume) = (Vec::new(), Vec::new());
    for (path, bytes) in files {
        let (folder, file) = path.rsplit_once('/').unwrap_or((" ", path));
        let (stem, extension) = file.rsplit_once('.').unwrap_or_default();
        let (head, rest) = bytes.split_at(2);
        tree.extend(format!("{extension}\0{folder}\0{stem}\0").bytes());
        let entry = Record::default()
            .numbers(4, 2, &[head.len(), 0])
            .ints(8, &[volume.len(), rest.len()]);
        tree.extend(
            entry
                .bytes(16, &[255, 255])
                .bytes(18, head)
                .bytes(20, &[0, 0])
                .0,
        );
        volume.extend(rest);
    }
    tree.push(0);
    let header = Record::default().ints(0, &[0x55aa_1234, 2, tree.len()]);
    [header.bytes(28, &tree).0, volume]
}

/// GoldSrc's kind, with a texture of one colour for each name.
pub fn wad(textures: &[(&str, [u8; 3])]) -> Vec<u8> {
    const SIDE: usize = 16;
    let (mut archive, mut directory) = (Record::new(12).bytes(0, b"WAD3"), Vec::new());
    for (name, color) in textures {
        let texture = Record::default()
            .bytes(0, name.as_bytes())
            .ints(16, &[SIDE, SIDE, 40, 296, 360, 376]);
        let texture = texture
            .numbers(380, 2, &[256])
            .bytes(382, &color.repeat(256))
            .0;
        let entry = Record::new(32).ints(0, &[archive.0.len(), texture.len(), texture.len(), 0x43]);
        entry.bytes(16, name.as_bytes()).add_to(&mut directory);
        archive.0.extend(texture);
    }
    let at = archive.0.len();
    archive
        .ints(4, &[textures.len(), at])
        .bytes(at, &directory)
        .0
}
