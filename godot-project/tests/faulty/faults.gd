extends "../support/case.gd"
## Each of these must fail.

signal never


func test_a_false_check():
	check_equal(1, 1.0)


func test_no_check():
	pass


func test_a_script_error():
	check(true)
	get_node_or_null("Missing").free()


func test_an_unexpected_error():
	check(true)
	push_error("unexpected")


func test_a_missing_message():
	check_message("expected")


func test_never_reporting():
	time_limit_seconds = 0.2
	check(true)
	await never
