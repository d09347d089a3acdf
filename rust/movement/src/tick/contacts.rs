//! Listing what a finished move touched. It changes nothing that a later move depends on.

use glam::Vec3;

use super::Tick;
use crate::collision::{Surface, Travel};
use crate::model::{Contact, ContactKind, Sign};

/// A plane this near the hull, in metres, is in contact with it.
const IN_CONTACT: f32 = 0.002;
/// A sweep notices a wall only once the hull is into it, which takes ticks at a glancing angle. So
/// one that an airborne player presses toward is felt for, and is a contact from this near.
const WITHIN_REACH: f32 = 0.015;

impl Tick<'_> {
    /// `began_with` is the velocity with which the move began.
    pub(super) fn list_contacts(&mut self, travel: &Travel, began_with: Vec3) {
        let ground = self.state.ground.map(|ground| ground.surface);
        for surface in ground.iter().chain(travel.met.iter()) {
            if !self.contacts.holds(surface) {
                let speed = self.speed_into(surface, travel, began_with);
                let is_ground = ground.as_ref() == Some(surface);
                self.add_contact(surface, speed, is_ground || self.touches(surface));
            }
        }
        // A remembered plane that was not pressed on may have ended.
        for surface in travel.known.iter() {
            if self.touches(surface)
                && !self.contacts.holds(surface)
                && let Some(found) = self.mover.feel(self.state.position, surface)
                && self.touches(&found)
            {
                self.add_contact(&found, 0.0, true);
            }
        }
        if self.contacts.as_slice().is_empty()
            && let Some(wall) = self.wall_within_reach()
        {
            self.add_contact(&wall, 0.0, true);
        }
    }

    fn wall_within_reach(&mut self) -> Option<Surface> {
        let (feet, hull, wish) = (self.state.position, self.mover.hull, self.mover.wish);
        let centre = (wish != Vec3::ZERO).then(|| feet + hull.centre())?;
        let ahead = centre + wish * (2.0 * hull.size.x);
        let face = Surface::face(self.mover.world.ray(centre, ahead)?);
        let is_near = !face.is_ramp() && face.gap(&hull, feet).abs() <= WITHIN_REACH;
        // The ray may have met the wall beyond the hull's side, where it might begin.
        is_near.then(|| self.mover.feel(feet, &face))?
    }

    fn touches(&self, surface: &Surface) -> bool {
        surface.gap(&self.mover.hull, self.state.position).abs() <= IN_CONTACT
    }

    fn speed_into(&self, surface: &Surface, travel: &Travel, began_with: Vec3) -> f32 {
        let away = (travel.path.points().iter())
            .take_while(|point| surface.gap(&self.mover.hull, point.position) > IN_CONTACT);
        let velocity = away.last().map_or(began_with, |point| point.velocity);
        (-velocity.dot(surface.normal)).positive_part()
    }

    fn add_contact(&mut self, surface: &Surface, impact_speed: f32, lasts: bool) {
        let upside_down = Surface {
            normal: -surface.normal,
            ..*surface
        };
        let kind = if self.mover.is_walkable(surface) {
            ContactKind::Floor
        } else if surface.is_ramp() {
            ContactKind::Ramp
        } else if self.mover.is_walkable(&upside_down) {
            ContactKind::Ceiling
        } else {
            ContactKind::Wall
        };
        self.contacts.add(Contact {
            kind,
            normal: surface.normal,
            position: surface.point,
            collider: surface.collider,
            impact_speed,
            lasts,
        });
    }
}
