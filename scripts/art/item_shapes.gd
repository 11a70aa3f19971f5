extends RefCounted
## The shapes of icons. Each layer is a colour, and then a `path` of corners, a `box` from corner to
## corner, or an `oval` with its middle and its radii.

const ICONS: Dictionary[String, Array] = {
	"seeds":
	[
		"8fae4a oval 5 10.5 1.8 2.4",
		"b5b85a oval 10.5 11.5 2.4 1.7",
		"7fa543 oval 8 5.5 1.7 2.4",
		"b5b85a oval 12.5 6.5 1.3 1.6"
	],
	"wheat":
	[
		"c29438 path 2 13.5 9 5 11 7 4 15",
		"e8c457 path 6 7 8 1.5 10 3.5 14 1 13 6 15 8 9.5 10",
		"8f6236 path 3.5 10 5 9 7.5 11.5 6 13"
	],
	"bread":
	[
		"c98a3f oval 8 9 7 4.4",
		"f0cd8a path 4 7 5 6 6.5 10 5.5 10",
		"f0cd8a path 7.5 6 8.5 5.5 10 9.5 9 10",
		"f0cd8a path 11 6.5 12 6.5 13 9.5 12 9.5"
	],
	"apple":
	[
		"6b4423 box 7 1.5 9 5",
		"d8382e oval 8 9.5 5.8 5.2",
		"6fb04a path 9 3.5 11 1 13.5 2 11.5 4",
		"f59a8a box 5 7 7 9"
	],
	"meat":
	[
		"efe6d2 path 1.5 13 7 8 8.5 9.5 3.5 14.8",
		"d9625e oval 9.8 6.4 5 4.6",
		"f2b4a8 oval 10.5 6 1.8 1.4"
	],
	"roast":
	[
		"efe6d2 path 1.5 13 7 8 8.5 9.5 3.5 14.8",
		"96532a oval 9.8 6.4 5 4.6",
		"c9823f oval 10.5 5.5 2 1.3"
	],
	"remedy":
	[
		"cfe6ee box 6 3 10 7",
		"8f6236 box 6 1 10 3",
		"cfe6ee oval 8 10.3 5 4.7",
		"e0487a oval 8 10.8 4 3.4"
	],
	"wool": ["e6e1d3 oval 5.5 9.5 4.4 4", "e6e1d3 oval 10.5 10 4.4 4", "f7f4ea oval 8 6.5 4.6 4"],
	"shears":
	[
		"dfe5ea path 6 9 9 1 11 1.5 8.5 9.5",
		"c0c7cf path 6.5 7.5 14.5 5 15 7 7 10",
		"b5402f oval 3.6 8.6 2.6 2",
		"b5402f oval 7.4 12.4 2 2.6"
	],
	"lead":
	[
		"b98b4e oval 9 6.5 5.6 5",
		"00000000 oval 9 6.5 3.2 2.7",
		"a5773c path 4.5 9 6.5 10.5 3.5 15 1.5 14"
	],
	"bucket":
	[
		"b9c0c8 path 2.5 5 13.5 5 11.8 14.5 4.2 14.5",
		"dfe5ea oval 8 5 5.8 2.4",
		"565c66 oval 8 5 4.4 1.5"
	],
	"water_bucket":
	[
		"b9c0c8 path 2.5 5 13.5 5 11.8 14.5 4.2 14.5",
		"dfe5ea oval 8 5 5.8 2.4",
		"3f7fdc oval 8 5 4.4 1.5"
	],
	"lava_bucket":
	[
		"b9c0c8 path 2.5 5 13.5 5 11.8 14.5 4.2 14.5",
		"dfe5ea oval 8 5 5.8 2.4",
		"ff7a1c oval 8 5 4.4 1.5"
	],
	"milk":
	[
		"b9c0c8 path 2.5 5 13.5 5 11.8 14.5 4.2 14.5",
		"dfe5ea oval 8 5 5.8 2.4",
		"fffdf2 oval 8 4.6 4.8 2.2"
	],
	"old_map":
	[
		"e3cf9a path 1.5 3 6 2 10 3.5 14.5 2.5 14.5 13 10 14 6 12.5 1.5 13.5",
		"7fa85a oval 5.5 7.5 2.6 2.6",
		"c7352b box 10 7 11 12",
		"c7352b box 8 9 13 10"
	],
	"ember":
	["7a3fd0 path 8 1 13 8 11.5 13 8 15 4.5 13 3 8", "d6a8ff path 8 6 10.3 10.5 8 13 5.7 10.5"],
	"bed":
	["8f6236 box 1 5 3 14", "8f6236 box 13 8 15 14", "c9402f box 3 8 13 12", "f7f4ea box 3 7 7 10"],
	"relic_plains":
	[
		"f0c040 path 8 0.5 10 5 15.5 8 10 11 8 15.5 6 11 0.5 8 6 5",
		"f0a020 oval 8 8 4.6 4.6",
		"fff3b0 oval 8 8 2.2 2.2"
	],
	"relic_forest":
	["e0952a path 4 7 12 7 11.5 12 8 15 4.5 12", "4f8f3c oval 8 6 5.6 2.8", "4f8f3c box 7 1 9 4"],
	"relic_desert":
	[
		"f0c040 path 1.5 5 14.5 5 13 8 14.5 13 1.5 13 3 8",
		"f0c040 oval 8 3.6 2.6 2.4",
		"22a8a0 oval 8 9.8 4.2 5",
		"146a70 box 7.4 6 8.6 14"
	],
	"relic_highlands":
	[
		"d9d2c0 path 1 2 4 7 8 8.5 12 6 15 11 10 14 4 12 1.5 8",
		"5a7fd8 path 11 6.5 13 4.5 15.5 10.5 13.5 12.5"
	],
	"relic_snowy_forest":
	["8fd8ff path 8 0.8 12.5 5 12.5 11 8 15.2 3.5 11 3.5 5", "e8f9ff path 8 2.5 8 13 5 10.5 5 5.5"],
	"relic_swamp":
	["4a7a5a path 1 9 15 9 12 14.5 4 14.5", "c8f5d8 oval 8 7 4.4 4.4", "ffffff box 6 4.5 8 6.5"],
	"relic_deep":
	["e03a24 path 4.5 2 11.5 2 15 6.5 8 15 1 6.5", "ffb030 path 6 4 10 4 11.5 6.5 8 11 4.5 6.5"],
	"heart":
	[
		"e0383a oval 5 6 3.8 3.8",
		"e0383a oval 11 6 3.8 3.8",
		"e0383a path 1.6 7 14.4 7 8 14.6",
		"ffb0a8 box 3.5 4 5.5 6"
	],
	"bubble": ["7fc4f5 oval 8 8 6 6", "e8f9ff box 5 4.5 7.5 7"],
	"check": ["6fcf6a path 1.5 8.5 4 6.5 6.5 9.5 12.5 2 15 4 6.5 14.5"],
	"ring": ["8d9bb0 oval 8 8 5 5", "00000000 oval 8 8 3.4 3.4"],
	"pin":
	["3f8fe8 path 3.6 7 12.4 7 8 15.5", "3f8fe8 oval 8 5.6 4.6 4.6", "ffffff oval 8 5.6 1.8 1.8"],
	"pack":
	[
		"a5672f path 5 3 11 3 14 8 14 14.5 2 14.5 2 8",
		"c98a3f path 5 3 11 3 13.5 9 2.5 9",
		"f0c040 box 7 8 9 11"
	],
	"ruin":
	[
		"c9c2b2 path 2 3 9 3 9 6 6 6 6 13 2 13",
		"c9c2b2 path 10 8 14 6 14 13 10 13",
		"7a9a5a box 1 13 15 15"
	],
	"beacon":
	["e9e2d0 path 6 6 10 6 11.5 15 4.5 15", "ffd84a oval 8 4 3.4 3.2", "c8643c box 5 9.5 11 11.5"],
}
