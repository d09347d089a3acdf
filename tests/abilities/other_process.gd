extends SceneTree
## Restores a state in a process of its own, plays on, and stores where that led.

const Base := preload("base.gd")
const Hoarder := preload("hoarder.gd")


static func abilities() -> Array:
	return [Hoarder.new(), SurfWallRun.new(), SurfDash.new()]


static func build(suite: Base) -> void:
	Base.add_floor(suite.stage)
	suite.block(Vector3(1, 0, 5), Vector3(2, 100, -100))


static func play_on(suite: Base) -> Array:
	suite.command = Base.forward()
	suite.command.buttons = 1
	suite.run(30)
	suite.jump()
	suite.run(10)
	return [suite.body.position, suite.body.velocity, suite.body.get_child(0).values()]


func _initialize() -> void:
	await physics_frame
	var suite := Base.new()
	suite.stage = Node3D.new()
	root.add_child(suite)
	root.add_child(suite.stage)
	build(suite)
	await suite.settle()
	suite.spawn(abilities())
	suite.body.load_state(FileAccess.get_file_as_bytes(Base.option("file")))
	FileAccess.open(Base.option("file"), FileAccess.WRITE).store_var(play_on(suite))
	quit()
