extends "../support/case.gd"
## Finds the game's English in its files. Anything in quotes that begins with a capital, or has a
## word after a number, is taken for words that a player reads.

const GAME := "res://godot-project/game"
const TURKISH := preload(GAME + "/tr.po")
## For developers, and for those who run a server.
const LEFT_OUT := ["autoplay", "benchmark_report.gd", "dedicated_server.gd"]
## Names, and what is printed on gamepads.
const UNIVERSAL := [
	"Voxel World",
	"English",
	"Türkçe",
	"A",
	"B",
	"X",
	"Y",
	"L3",
	"R3",
	"LB",
	"RB",
	"LT",
	"RT",
	"Select",
	"Guide",
	"Start"
]
const PATTERNS := {
	gd =
	r'(?m)^\s*(?:#|@export_group).*|[&^]"[^"]*"|"((?:[A-Z]|(?:%[ds]|“%s”) [a-z])[^"]*)"|"[^"]*"',
	tscn = r'(?m)^(?:placeholder_|tooltip_)?text = "(.*)"',
	tres = r'[&\w]=?"[^"]*"|"([A-Z][^"]*)"|"[^"]*"',
}


func test_every_string_is_translated_with_the_same_blanks():
	var blank := RegEx.create_from_string(r"%[.\d]*[a-z]|\{\w+\}")
	var blanks := func(text):
		return blank.search_all(text).map(func(found): return found.get_string())
	var strings := _strings_in(GAME)
	check(strings.size() > 180, str(strings.size()))
	for text in strings.filter(func(text): return text not in UNIVERSAL):
		var turkish := TURKISH.get_message(text, "compass" if text in Compass.POINTS else "")
		check(turkish != &"" and blanks.call(turkish) == blanks.call(text), text)


func test_no_translation_is_left_over():
	var strings := _strings_in(GAME) + ["Space"]
	for text in TURKISH.get_message_list():
		check(text.split(char(4))[-1] in strings, text)


func _strings_in(folder: String) -> Array:
	var strings := []
	for inner in DirAccess.get_directories_at(folder):
		strings += [] if inner in LEFT_OUT else _strings_in(folder.path_join(inner))
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in PATTERNS and file not in LEFT_OUT:
			var pattern := RegEx.create_from_string(PATTERNS[file.get_extension()])
			for found in pattern.search_all(FileAccess.get_file_as_string(folder.path_join(file))):
				strings.append(found.get_string(1))
	return strings.filter(func(text): return text != "")
