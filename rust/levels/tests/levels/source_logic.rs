//! Outputs and filters.

use surf_levels::*;

use crate::support::*;

fn effects(keys: &str, outputs: &str) -> Vec<Effect> {
    volumes(&vmf(&source_trigger("trigger_multiple", keys, outputs)))[0]
        .effects
        .clone()
}

/// The tags that a trigger needs and refuses, or `None` if it is disabled.
fn filter(keys_of_filters: &[(&str, &str)]) -> Option<(String, String)> {
    let filters: String = keys_of_filters
        .iter()
        .map(|(class, keys)| source_entity(class, keys))
        .collect();
    let gives = "OnStartTouch=!activator,AddOutput,targetname lap1,0,-1;OnStartTouch=!activator,AddOutput,targetname lap2,0,-1;\
                 OnEndTouch=!activator,AddOutput,classname done,0,-1";
    let level = vmf(&(source_trigger("trigger_multiple", "filtername=f", gives) + &filters));
    let Volume {
        filter,
        is_disabled,
        ..
    } = volumes(&level)[0];
    (!is_disabled).then(|| (filter.any_of.join(" "), filter.none_of.join(" ")))
}

fn tags(any_of: &str, none_of: &str) -> Option<(String, String)> {
    Some((any_of.into(), none_of.into()))
}

#[test]
fn add_output_makes_boosters_gravity_and_tags() {
    let effect = |event, delay, action| {
        vec![Effect {
            event,
            delay,
            action,
        }]
    };
    assert_eq!(
        effects(
            "",
            "OnEndTouch=!activator,AddOutput,basevelocity 0 0 800,0,-1"
        ),
        effect(Event::Exit, 0.0, Action::AddVelocity(at(0.0, 0.0, 806.0)))
    );
    assert_eq!(
        effects(
            "",
            "onstarttouch=!Activator\x1baddoutput\x1bgravity 0\x1b0.5\x1b-1"
        ),
        effect(Event::Enter, 0.5, Action::SetGravity(1.0))
    );
    assert_eq!(
        effects(
            "wait=0.1",
            "OnTrigger=!activator,AddOutput,targetname Late,0.09,-1"
        ),
        effect(Event::Stay(0.1), 0.09, Action::SetNameTag("late".into()))
    );
}

#[test]
fn other_outputs_are_kept_as_text_and_counted() {
    let level = vmf(&source_trigger(
        "trigger_multiple",
        "",
        "OnTrigger=door,Open,,0,-1;OnTrigger=!activator,AddOutput,health 5,0,-1",
    ));
    assert_eq!(level.entities[0].outputs.len(), 2);
    assert!(has_warning(&level, "addoutput health (1), open (1)"));
}

#[test]
fn name_and_class_filters_become_tags() {
    let name = |keys| filter(&[("filter_activator_name", keys)]);
    assert_eq!(
        name("targetname=f;filtername=Lap1;Negated=Allow entities that match criteria"),
        tags("lap1", "")
    );
    assert_eq!(
        name("targetname=f;filtername=lap1;Negated=1"),
        tags("", "lap1")
    );
    assert_eq!(name("targetname=f;filtername=lap*"), tags("lap1 lap2", ""));
    assert_eq!(name("targetname=f;filtername="), tags("", "lap1 lap2"));
    let class = |keys| filter(&[("filter_activator_class", keys)]);
    assert_eq!(
        class("targetname=f;filterclass=done"),
        tags("class:done", "")
    );
    assert_eq!(
        class("targetname=f;filterclass=player"),
        tags("", "class:done")
    );
    assert_eq!(filter(&[]), tags("", ""));
}

#[test]
fn multi_filters_combine() {
    let multi = |keys| {
        let name = "filter_activator_name";
        let parts = [
            (name, "targetname=a;filtername=a"),
            (name, "targetname=b;filtername=b"),
            (name, "targetname=not_b;filtername=b;Negated=1"),
        ];
        filter(&[&parts[..], &[("filter_multi", keys)]].concat())
    };
    assert_eq!(
        multi("targetname=f;filtertype=1;Filter01=a;Filter02=b"),
        tags("a b", "")
    );
    assert_eq!(
        multi("targetname=f;filtertype=1;Filter01=a;Filter02=b;Negated=1"),
        tags("", "a b")
    );
    assert_eq!(
        multi("targetname=f;filtertype=0;Filter01=a;Filter02=not_b"),
        tags("a", "b")
    );
    assert_eq!(multi("targetname=f;Filter01=f;Filter02=f"), None);
}
