//! The meaning of a `.vmf`'s blocks.

use super::add_entity;
use super::keyvalues::Block;
use super::lines::Lines;
use super::solid::{Fault, Solid};
use crate::document::{Brush, Document, Entity};
use crate::report::{Error, Gap, Report, excerpt};

pub(crate) fn parse<'a>(text: &'a str, report: &mut Report) -> Result<Document<'a>, Error> {
    let mut root = Block::parse(text)?;
    let mut reader = Reader {
        lines: Lines::new(text),
        report,
    };
    if let Some(&(key, _)) = root.keys.first() {
        return Err(Error::at(
            reader.lines.of(key),
            format!("expected a block, found `{}`", excerpt(key)),
        ));
    }
    if root
        .children("world")
        .chain(root.children("entity"))
        .next()
        .is_none()
    {
        return Err(Error::at(
            text.lines().count().max(1),
            "the file ends without a `world` block",
        ));
    }
    reader.count_hidden(&root, "hidden entities");
    let mut entities = Vec::new();
    for name in ["world", "entity"] {
        for block in root.blocks.iter_mut().filter(|block| block.is(name)) {
            add_entity(&mut entities, reader.entity(block)?)?;
        }
    }
    Ok(Document {
        entities,
        is_vmf: true,
        game_comment: None,
    })
}

struct Reader<'r, 'a> {
    lines: Lines<'a>,
    report: &'r mut Report,
}

impl<'a> Reader<'_, 'a> {
    fn count_hidden(&mut self, block: &Block, what: &str) {
        for _ in block.children("hidden") {
            self.report.count(Gap::LeftOut, what);
        }
    }

    fn entity(&mut self, block: &mut Block<'a>) -> Result<Entity<'a>, Error> {
        self.check_nothing_is_swallowed(block)?;
        self.count_hidden(block, "hidden brushes");
        let mut entity = Entity {
            line: self.lines.of(block.name),
            keys: std::mem::take(&mut block.keys),
            outputs: block
                .children("connections")
                .flat_map(|list| list.keys.iter().copied())
                .collect(),
            brushes: (block.solids.drain(..))
                .map(|solid| self.brush(solid))
                .collect::<Result<_, _>>()?,
            patches: Vec::new(),
        };
        if block.is("world") && entity.get("classname").is_none() {
            entity.keys.push(("classname", "worldspawn"));
        }
        Ok(entity)
    }

    /// A stray brace or quote leaves the syntax whole, but hides the entities that follow it.
    fn check_nothing_is_swallowed(&self, block: &Block<'a>) -> Result<(), Error> {
        if let Some(inner) = block
            .children("entity")
            .chain(block.children("world"))
            .next()
        {
            let (name, outer) = (inner.name, self.lines.of(block.name));
            let cause =
                format!("`{name}` is inside the block of line {outer}, which lacks its `}}`");
            return Err(Error::at(self.lines.of(inner.name), cause));
        }
        match block
            .keys
            .iter()
            .find(|(key, value)| key.contains('\n') || value.contains("\n}"))
        {
            Some((key, _)) => Err(Error::at(
                self.lines.of(key),
                "quoted text runs past the end of its block; look for a stray quote",
            )),
            None => Ok(()),
        }
    }

    fn brush(&mut self, solid: Solid<'a>) -> Result<Brush<'a>, Error> {
        let line = self.lines.of(solid.name);
        for Fault { at, cause } in solid.ignored {
            let what = format_args!("{cause}; ignored it");
            self.report.warn(self.lines.of(at), what);
        }
        let faces = solid
            .faces
            .map_err(|fault| Error::at(self.lines.of(fault.at), fault.cause))?;
        Ok(Brush { line, faces })
    }
}
