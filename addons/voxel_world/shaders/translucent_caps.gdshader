shader_type spatial;

#define IS_TRANSLUCENT
#include "caps.gdshaderinc"
