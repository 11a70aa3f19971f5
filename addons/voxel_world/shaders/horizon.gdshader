shader_type spatial;

#include "horizon.gdshaderinc"
