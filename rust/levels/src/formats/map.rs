//! The `.map` grammar, in all its dialects at once: each face shows which one it is in.

use glam::{DVec2, DVec3};

use super::layers;
use super::tokens::Tokens;
use crate::model::limits::{MAX_PATCH_SIDE, check_face_count};
use crate::model::{
    Brush, Brushwork, Document, Entity, Face, FaceFlags, Patch, Plane, Projection, Report,
};
use crate::text::{Error, excerpt};

pub(super) fn parse<'a>(text: &'a str, report: &mut Report) -> Result<Document<'a>, Error> {
    let mut tokens = Tokens::new(text);
    let mut document = Document {
        game_comment: game_comment(text),
        ..Document::default()
    };
    while document.entities.is_empty() || !tokens.is_finished() {
        let (entity, brushwork) = entity(&mut tokens)?;
        document.add(entity, brushwork)?;
    }
    for &line in &tokens.lost_numbers {
        report.warn(line, "a texture's number is not finite; read it as 0");
    }
    layers::drop_omitted(&mut document, report)?;
    Ok(document)
}

fn game_comment(text: &str) -> Option<&str> {
    let header = text
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with('{'));
    header
        .filter_map(|line| line.strip_prefix("//")?.split_once(':'))
        .find(|(label, _)| label.trim().eq_ignore_ascii_case("game"))
        .map(|(_, game)| game.trim())
}

fn entity<'a>(tokens: &mut Tokens<'a>) -> Result<(Entity<'a>, Brushwork<'a>), Error> {
    let mut brushwork = Brushwork::default();
    let mut entity = Entity {
        line: tokens.line(),
        ..Entity::default()
    };
    tokens.expect(b'{')?;
    while !tokens.accept(b'}') {
        match tokens.peek() {
            Some(b'"') => entity.keys.push(key_and_value(tokens)?),
            Some(b'{') => primitive(tokens, &mut brushwork)?,
            _ => return Err(tokens.unexpected("a quoted key, a brush or `}`")),
        }
    }
    Ok((entity, brushwork))
}

fn key_and_value<'a>(tokens: &mut Tokens<'a>) -> Result<(&'a str, &'a str), Error> {
    let line = tokens.line();
    let key = tokens.quoted()?;
    // Otherwise one lost quote would pair every later key with the wrong value.
    if key.contains('\n') || tokens.line() != line {
        return Err(Error::at(
            line,
            format!("the key `{}` lacks a value or a quote", excerpt(key)),
        ));
    }
    Ok((key, tokens.quoted()?))
}

fn primitive<'a>(tokens: &mut Tokens<'a>, brushwork: &mut Brushwork<'a>) -> Result<(), Error> {
    let line = tokens.line();
    tokens.expect(b'{')?;
    if !tokens.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
        brushwork.brushes.push(brush(tokens, line)?);
        return Ok(());
    }
    let (kind_line, kind) = (tokens.line(), tokens.word());
    match kind.to_ascii_lowercase().as_str() {
        "brushdef" => {
            tokens.expect(b'{')?;
            brushwork.brushes.push(brush(tokens, line)?);
        }
        "patchdef2" | "patchdef3" => brushwork.patches.push(patch(tokens, line)?),
        _ => {
            let cause = format!(
                "`{}` is not supported; expected faces, brushDef or patchDef2",
                excerpt(kind)
            );
            return Err(Error::at(kind_line, cause));
        }
    }
    tokens.expect(b'}')
}

/// The faces and the closing brace.
fn brush<'a>(tokens: &mut Tokens<'a>, line: usize) -> Result<Brush<'a>, Error> {
    let mut faces = Vec::with_capacity(6);
    while !tokens.accept(b'}') {
        if tokens.peek() != Some(b'(') {
            return Err(tokens.unexpected("a face or `}`"));
        }
        faces.push(face(tokens)?);
        check_face_count(faces.len()).map_err(|cause| Error::at(line, cause))?;
    }
    Ok(Brush {
        line,
        faces,
        compiled: None,
        bevels: 0,
    })
}

fn face<'a>(tokens: &mut Tokens<'a>) -> Result<Face<'a>, Error> {
    let points = [tokens.point()?, tokens.point()?, tokens.point()?];
    let (material, projection) = if tokens.accept(b'(') {
        let mut row = || {
            tokens.expect(b'(')?;
            let row = DVec3::from_array(tokens.texture_numbers()?);
            tokens.expect(b')').map(|()| row)
        };
        let rows = [row()?, row()?];
        tokens.expect(b')')?;
        (tokens.material()?, Projection::Matrix(rows))
    } else {
        (tokens.material()?, projection(tokens)?)
    };
    Ok(Face {
        plane: Plane::through(points),
        material,
        projection,
        flags: flags(tokens)?,
        displacement: None,
    })
}

fn projection(tokens: &mut Tokens) -> Result<Projection, Error> {
    if tokens.peek() != Some(b'[') {
        let [u_offset, v_offset, rotation, u_scale, v_scale] = tokens.texture_numbers()?;
        return Ok(Projection::Standard {
            offset: DVec2::new(u_offset, v_offset),
            rotation,
            scale: DVec2::new(u_scale, v_scale),
        });
    }
    let mut axis = || {
        tokens.expect(b'[')?;
        let [x, y, z, offset] = tokens.texture_numbers()?;
        tokens.expect(b']').map(|()| (DVec3::new(x, y, z), offset))
    };
    let ((u, u_offset), (v, v_offset)) = (axis()?, axis()?);
    let [_rotation_already_in_axes, u_scale, v_scale] = tokens.texture_numbers()?;
    Ok(Projection::Axes {
        axes: [u, v],
        offset: DVec2::new(u_offset, v_offset),
        scale: DVec2::new(u_scale, v_scale),
    })
}

/// Quake 2 and 3 append three numbers. Hexen 2 appends one, which means nothing.
fn flags(tokens: &mut Tokens) -> Result<Option<FaceFlags>, Error> {
    let mut bits = [0; 2];
    let mut count = 0;
    while tokens.is_at_number() {
        // Through i64, because some editors write the top bit as a sign.
        let value = tokens.number()? as i64 as u32;
        if let Some(slot) = bits.get_mut(count) {
            *slot = value;
        }
        count += 1;
    }
    Ok((count >= 3).then_some(FaceFlags {
        contents: bits[0],
        surface: bits[1],
    }))
}

fn patch<'a>(tokens: &mut Tokens<'a>, line: usize) -> Result<Patch<'a>, Error> {
    tokens.expect(b'{')?;
    let material = tokens.material()?;
    tokens.expect(b'(')?;
    let (rows, columns) = (patch_side(tokens)?, patch_side(tokens)?);
    while !tokens.accept(b')') {
        tokens.number()?;
    }
    let mut controls = Vec::new();
    tokens.expect(b'(')?;
    for _ in 0..rows {
        tokens.expect(b'(')?;
        for _ in 0..columns {
            tokens.expect(b'(')?;
            controls.push((tokens.vector()?, tokens.texture_numbers()?.into()));
            tokens.expect(b')')?;
        }
        tokens.expect(b')')?;
    }
    tokens.expect(b')')?;
    tokens.expect(b'}')?;
    Ok(Patch {
        line,
        material,
        rows,
        columns,
        controls,
    })
}

fn patch_side(tokens: &mut Tokens) -> Result<usize, Error> {
    let line = tokens.line();
    let side = tokens.number()?;
    if side % 2.0 != 1.0 || !(3.0..=MAX_PATCH_SIDE as f64).contains(&side) {
        let cause = format!(
            "a patch's side must be an odd number from 3 to {MAX_PATCH_SIDE}, not {side:?}"
        );
        return Err(Error::at(line, cause));
    }
    Ok(side as usize)
}
