//! What a level file says, whichever its format.

use super::brushwork::Brushwork;
use super::entity::Entity;
use super::limits::MAX_ENTITIES;
use crate::text::Error;

#[derive(Default)]
pub struct Document<'a> {
    pub entities: Vec<Entity<'a>>,
    /// That of each entity, in the same order.
    pub brushwork: Vec<Brushwork<'a>>,
    pub is_vmf: bool,
    /// From the `// Game:` comment that TrenchBroom writes.
    pub game_comment: Option<&'a str>,
}

impl<'a> Document<'a> {
    pub fn add(&mut self, entity: Entity<'a>, brushwork: Brushwork<'a>) -> Result<(), Error> {
        if self.entities.len() == MAX_ENTITIES {
            return Err(Error::at(
                entity.line,
                format!("the level is over the limit of {MAX_ENTITIES} entities"),
            ));
        }
        self.entities.push(entity);
        self.brushwork.push(brushwork);
        Ok(())
    }
}
