shader_type spatial;

#define IS_MASKED
#include "horizon.gdshaderinc"
