#include "structs.hpp"
