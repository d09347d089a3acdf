//! Listing what a finished move touched. It changes nothing that a later move depends on.

use glam::Vec3;

use super::Tick;
use crate::collision::{Surface, Travel};
use crate::model::{Contact, ContactKind};

/// A plane this near the hull, in metres, is in contact with it.
const IN_CONTACT: f32 = 0.002;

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
    }

    fn touches(&self, surface: &Surface) -> bool {
        surface.gap(&self.mover.hull, self.state.position).abs() <= IN_CONTACT
    }

    fn speed_into(&self, surface: &Surface, travel: &Travel, began_with: Vec3) -> f32 {
        let away = (travel.path.points().iter())
            .take_while(|point| surface.gap(&self.mover.hull, point.position) > IN_CONTACT);
        let velocity = away.last().map_or(began_with, |point| point.velocity);
        (-velocity.dot(surface.normal)).max(0.0)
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
