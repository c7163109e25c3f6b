#pragma once

#include "plain.hpp"
#include "scale.hpp"
