//! The meaning of a `.vmf`'s blocks.

use glam::{DVec2, DVec3};

use super::keyvalues::{Block, Lines};
use super::{add_entity, check_face_count, number, plain_decimal};
use crate::document::{Brush, Displacement, Document, Entity, Face, Projection};
use crate::limits::MAX_DISPLACEMENT_POWER;
use crate::report::{Error, Gap, Report, excerpt};

/// The bit of a displacement's `flags` that lets players through.
const NO_HULL_COLLISION: u32 = 4;

pub(crate) fn parse<'a>(text: &'a str, report: &mut Report) -> Result<Document<'a>, Error> {
    let root = Block::parse(text)?;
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
    for block in root.children("world").chain(root.children("entity")) {
        add_entity(&mut entities, reader.entity(block)?)?;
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

    fn entity(&mut self, block: &Block<'a>) -> Result<Entity<'a>, Error> {
        self.check_nothing_is_swallowed(block)?;
        self.count_hidden(block, "hidden brushes");
        let mut entity = Entity {
            line: self.lines.of(block.name),
            keys: block.keys.clone(),
            outputs: block
                .children("connections")
                .flat_map(|list| list.keys.iter().copied())
                .collect(),
            brushes: block
                .children("solid")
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

    fn brush(&mut self, solid: &Block<'a>) -> Result<Brush<'a>, Error> {
        let line = self.lines.of(solid.name);
        let count = solid.children("side").count();
        check_face_count(count, line)?;
        let mut faces = Vec::with_capacity(count);
        for side in solid.children("side") {
            faces.push(self.face(side)?);
        }
        Ok(Brush { line, faces })
    }

    fn face(&mut self, side: &Block<'a>) -> Result<Face<'a>, Error> {
        let plane: [f64; 9] = self.required(side, "plane")?;
        let u = self.texture_axis(side, "uaxis", [1.0, 0.0, 0.0, 0.0, 1.0]);
        let v = self.texture_axis(side, "vaxis", [0.0, -1.0, 0.0, 0.0, 1.0]);
        let displacement = side
            .children("dispinfo")
            .next()
            .map(|info| self.displacement(info));
        Ok(Face {
            points: [0, 3, 6].map(|at| DVec3::from_slice(&plane[at..])),
            material: side.get("material").unwrap_or_default().trim(),
            projection: Projection::Axes {
                axes: [DVec3::from_slice(&u), DVec3::from_slice(&v)],
                offset: DVec2::new(u[3], v[3]),
                scale: DVec2::new(u[4], v[4]),
            },
            flags: None,
            displacement: displacement.transpose()?.map(Box::new),
        })
    }

    /// Hammer sometimes writes NaN here, which is no reason to refuse a sound brush.
    fn texture_axis(&mut self, side: &Block, key: &str, default: [f64; 5]) -> [f64; 5] {
        let axis = self.optional(side, key).unwrap_or_else(|fault| {
            let what = format_args!("{}; ignored it", fault.cause);
            self.report.warn(fault.line.unwrap_or_default(), what);
            None
        });
        axis.unwrap_or(default)
    }

    fn displacement(&self, info: &Block) -> Result<Displacement, Error> {
        let [power] = self.required(info, "power")?;
        if !(1..=MAX_DISPLACEMENT_POWER).any(|allowed| f64::from(allowed) == power) {
            let cause = format!(
                "a displacement's power must be 1 to {MAX_DISPLACEMENT_POWER}, not {power:?}"
            );
            return Err(Error::at(self.lines.of(info.name), cause));
        }
        let side = (1 << power as u32) + 1;
        let normals = self.grid(info, "normals", side, 3)?;
        let distances = self.grid(info, "distances", side, 1)?;
        let offsets = self.grid(info, "offsets", side, 3)?;
        let vector = |grid: &[f64], at: usize| DVec3::from_slice(&grid[3 * at..]);
        let [flags] = self.optional(info, "flags")?.unwrap_or([0.0]);
        let [elevation] = self.optional(info, "elevation")?.unwrap_or([0.0]);
        Ok(Displacement {
            side,
            start: DVec3::from_array(self.required(info, "startposition")?),
            elevation,
            moves: (0..side * side)
                .map(|at| vector(&normals, at) * distances[at] + vector(&offsets, at))
                .collect(),
            is_solid: flags as u32 & NO_HULL_COLLISION == 0,
        })
    }

    /// `side` rows of `side` cells, each of `width` numbers. What is absent is zero.
    fn grid(&self, info: &Block, name: &str, side: usize, width: usize) -> Result<Vec<f64>, Error> {
        let mut grid = vec![0.0; side * side * width];
        if let Some(rows) = info.children(name).next() {
            for (index, row) in grid.chunks_mut(side * width).enumerate() {
                self.fill(rows, &format!("row{index}"), row)?;
            }
        }
        Ok(grid)
    }

    fn required<const N: usize>(&self, block: &Block, key: &str) -> Result<[f64; N], Error> {
        self.optional(block, key)?.ok_or_else(|| {
            Error::at(
                self.lines.of(block.name),
                format!("`{}` has no `{key}`", excerpt(block.name)),
            )
        })
    }

    fn optional<const N: usize>(
        &self,
        block: &Block,
        key: &str,
    ) -> Result<Option<[f64; N]>, Error> {
        let mut numbers = [0.0; N];
        Ok(self.fill(block, key, &mut numbers)?.then_some(numbers))
    }

    /// Reads exactly as many numbers as `numbers` holds, whatever brackets group them. False if the
    /// key is absent.
    fn fill(&self, block: &Block, key: &str, numbers: &mut [f64]) -> Result<bool, Error> {
        let Some(value) = block.get(key) else {
            return Ok(false);
        };
        let wanted = numbers.len();
        let fault = |found: String| {
            Error::at(
                self.lines.of(value),
                format!("`{key}` needs {wanted} numbers, but has {found}"),
            )
        };
        let mut words = Numbers::new(value);
        for (count, slot) in numbers.iter_mut().enumerate() {
            let word = words.next().ok_or_else(|| fault(count.to_string()))?;
            *slot = word.map_err(|word| fault(format!("`{}`", excerpt(word))))?;
        }
        match words.count() {
            0 => Ok(true),
            extra => Err(fault((wanted + extra).to_string())),
        }
    }
}

/// The numbers in a value, or the words that are not numbers.
struct Numbers<'a> {
    text: &'a str,
    rest: &'a [u8],
}

impl<'a> Numbers<'a> {
    fn new(text: &'a str) -> Self {
        let rest = text.as_bytes();
        Self { text, rest }
    }

    fn any_number(&mut self) -> Result<f64, &'a str> {
        let start = self.text.len() - self.rest.len();
        let length = self.rest.iter().take_while(|byte| !is_gap(byte)).count();
        self.rest = &self.rest[length..];
        let word = &self.text[start..start + length];
        number(word).ok_or(word)
    }
}

impl<'a> Iterator for Numbers<'a> {
    type Item = Result<f64, &'a str>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while is_gap(self.rest.first()?) {
            self.rest = &self.rest[1..];
        }
        let Some((value, length)) = plain_decimal(self.rest) else {
            return Some(self.any_number());
        };
        self.rest = &self.rest[length..];
        Some(Ok(value))
    }
}

fn is_gap(byte: &u8) -> bool {
    matches!(byte, 0..=b' ' | b'(' | b')' | b'[' | b']')
}
