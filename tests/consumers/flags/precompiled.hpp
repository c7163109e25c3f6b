#pragma once

#define FROM_PRECOMPILED 1
