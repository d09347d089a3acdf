//! The manual's examples are the scripts that the suites run.

use std::fs::read_to_string;
use std::path::Path;

/// A page, and a script under tests/ that it must show whole.
const EXAMPLES: [(&str, &str); 4] = [
    ("docs/abilities.md", "abilities/examples/dash.gd"),
    ("docs/animation.md", "contacts/examples/animation.gd"),
    ("docs/animation.md", "contacts/examples/footsteps.gd"),
    ("docs/rollback.md", "movement/prediction_example.gd"),
];

#[test]
fn each_example_is_a_script_that_a_suite_runs() -> std::io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for (page, script) in EXAMPLES {
        let code = read_to_string(root.join("tests").join(script))?;
        let is_shown =
            read_to_string(root.join(page))?.contains(&format!("```gdscript\n{code}```"));
        assert!(is_shown, "{page} differs from tests/{script}");
    }
    Ok(())
}
