class_name WorldRequest
extends RefCounted
## A world to play, and with whom. The seed, the modes and the landscape count only in a new slot.

enum Role { ALONE, HOST, GUEST, DEDICATED }

const DEFAULT_PORT := 24680

var folder: String
var slot: String
var world_seed := 0
var is_creative := false
var is_peaceful := false
var landscape := VoxelLandscape.create_default()

var role := Role.ALONE
## What a guest calls, or which of this computer's addresses a server listens on.
var address := "*"
var port := DEFAULT_PORT
var password := ""


func _init(save_folder: String, slot_name: String) -> void:
	folder = save_folder
	slot = slot_name


## Takes `host`, `host:port` or `[IPv6]:port`, and tells whether it was one of those.
func read_address(text: String) -> bool:
	var parts := (
		PackedStringArray([text]) if text.is_valid_ip_address() else text.rsplit(":", true, 1)
	)
	address = parts[0].trim_prefix("[").trim_suffix("]")
	return address not in ["", "*"] and (parts.size() == 1 or read_port(parts[1]))


func read_port(text: String) -> bool:
	port = text.to_int() if text.is_valid_int() and text.length() <= 5 else 0
	return port > 0 and port <= 65535
