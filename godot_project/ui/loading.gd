extends PanelContainer
## The progress bar of a level that loads in the background, with a button to cancel it.

var _loader: SurfLevelLoader

@onready var bar: ProgressBar = $Lines/Bar
@onready var cancel_button: Button = $Lines/Cancel


func _ready() -> void:
	cancel_button.pressed.connect(cancel)


func _exit_tree() -> void:
	cancel()


## Cancels the load that it was following.
func follow(loader: SurfLevelLoader, title: String) -> void:
	cancel()
	_loader = loader
	loader.progress_changed.connect(bar.set_as_ratio)
	loader.loading_finished.connect(hide.unbind(1))
	($Lines/Name as Label).text = "Loading " + title
	bar.ratio = 0.0
	show()


func cancel() -> void:
	if _loader != null:
		_loader.cancel_loading()
