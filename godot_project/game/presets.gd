extends RefCounted
## How the sample names the addon's presets.

const TITLES: Dictionary[String, String] = {
	"source_surf": "Source surf",
	"source_bhop": "Source bunnyhop",
	"goldsrc": "GoldSrc",
	"quakeworld": "QuakeWorld",
	"quake3": "Quake 3",
	"cpma": "CPMA",
	"simple_surf": "Simple surf",
}


static func title(preset: String) -> String:
	return TITLES.get(preset, preset.capitalize())


static func after(preset: String) -> String:
	var names: PackedStringArray = SurfMovement.get_preset_names()
	return names[(names.find(preset) + 1) % names.size()]
