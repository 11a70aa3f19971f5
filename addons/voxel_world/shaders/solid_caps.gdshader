shader_type spatial;

#include "caps.gdshaderinc"
