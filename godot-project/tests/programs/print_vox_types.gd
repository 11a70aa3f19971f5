extends SceneTree
## Prints the type number of the one block in each of two imported models.


func _initialize():
	var numbers := ["old", "new"].map(
		func(model): return load("res://%s.vox" % model).get_block(Vector3i.ZERO)
	)
	print("the types are ", numbers)
	quit()
