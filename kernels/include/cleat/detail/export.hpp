#pragma once

#define CLEAT_EXPORT __attribute__((visibility("default")))
