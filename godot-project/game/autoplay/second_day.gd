extends Autoplay
## Continues the world that `first_day.gd` left, and finds everything as its diary has it.


func _play() -> void:
	await enter_world("Continue")
	# In the frame that the loading screen closes, before anything moves.
	await game.world.view_ready
	var found := AutoplayDiary.write(game)
	var diary := FileAccess.get_file_as_string(main.folder.path_join("diary.txt"))
	await expect(found == diary, "the world is as it was:\n%s\n\nand not:\n%s" % [diary, found])
	await expect("trader" in found and "dirt" in found, "the diary has the trader and the chest")
	await frames(5)
	await take_picture("9-continued")
