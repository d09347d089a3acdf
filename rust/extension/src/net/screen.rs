//! Gives the screen to this peer's own player. Left alone, Godot shows the first camera to arrive.

use std::rc::Rc;

use super::seat::Seat;

pub(super) fn share_out<'a>(seats: impl Iterator<Item = &'a Rc<Seat>> + Clone) {
    let seats = seats.filter(|seat| seat.is_taken.get());
    let mut is_vacant = false;
    for seat in (seats.clone()).filter(|seat| seat.owner != seat.own_id && seat.is_new.take()) {
        let current = seat.body.get_viewport().and_then(|it| it.get_camera_3d());
        if let Some(mut camera) = current.filter(|camera| seat.body.is_ancestor_of(camera)) {
            camera.clear_current_ex().enable_next(false).done();
            is_vacant = true;
        }
    }
    for seat in seats.filter(|seat| seat.owner == seat.own_id) {
        if seat.is_new.take() || is_vacant {
            seat.body.clone().bind_mut().take_screen();
        }
    }
}
