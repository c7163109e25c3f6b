#define TAG 40
