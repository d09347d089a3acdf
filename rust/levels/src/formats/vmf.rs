//! The meaning of a `.vmf`'s blocks.

use super::keyvalues::Block;
use super::solid;
use crate::model::{Brushwork, Document, Entity, Gap, Report};
use crate::text::{Error, Lines, excerpt};

pub(crate) fn parse<'a>(text: &'a str, report: &mut Report) -> Result<Document<'a>, Error> {
    let root = Block::parse(text)?;
    let lines = Lines::new(text);
    if let Some(&(key, _)) = root.keys.first() {
        let cause = format!("expected a block, found `{}`", excerpt(key));
        return Err(Error::at(lines.of(key), cause));
    }
    count_hidden(&root, "hidden entities", report);
    let mut document = Document {
        is_vmf: true,
        ..Document::default()
    };
    for block in root.children("world").chain(root.children("entity")) {
        check_nothing_is_swallowed(block, &lines)?;
        count_hidden(block, "hidden brushes", report);
        let brushwork = Brushwork {
            brushes: (block.children("solid"))
                .map(|solid| solid::brush(solid, &lines, report))
                .collect::<Result<_, _>>()?,
            ..Brushwork::default()
        };
        document.add(entity(block, &lines), brushwork)?;
    }
    if document.entities.is_empty() {
        return Err(Error::at(
            text.lines().count().max(1),
            "the file ends without a `world` block",
        ));
    }
    Ok(document)
}

fn count_hidden(block: &Block, what: &str, report: &mut Report) {
    for _ in block.children("hidden") {
        report.count(Gap::LeftOut, what);
    }
}

fn entity<'a>(block: &Block<'a>, lines: &Lines) -> Entity<'a> {
    let mut entity = Entity {
        line: block.line(lines),
        keys: block.keys.clone(),
        outputs: block
            .children("connections")
            .flat_map(|list| list.keys.iter().copied())
            .collect(),
    };
    if block.is("world") && entity.get("classname").is_none() {
        entity.keys.push(("classname", "worldspawn"));
    }
    entity
}

/// A stray brace or quote leaves the syntax whole, but hides the entities that follow it.
fn check_nothing_is_swallowed(block: &Block, lines: &Lines) -> Result<(), Error> {
    if let Some(inner) = block
        .children("entity")
        .chain(block.children("world"))
        .next()
    {
        let (name, outer) = (inner.name, block.line(lines));
        let cause = format!("`{name}` is inside the block of line {outer}, which lacks its `}}`");
        return Err(Error::at(inner.line(lines), cause));
    }
    let overrun = block.keys.iter().find_map(|&(key, value)| {
        (key.contains('\n').then_some(key)).or(value.contains("\n}").then_some(value))
    });
    match overrun {
        Some(text) => Err(Error::at(
            lines.of(text),
            "quoted text runs past the end of its block; look for a stray quote",
        )),
        None => Ok(()),
    }
}
