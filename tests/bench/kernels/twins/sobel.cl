kernel void sobel(global const uchar* image, global uchar* edges, INDEX height, INDEX width) {
    const INDEX x = get_global_id(0), y = get_global_id(1);
    const INDEX left = max(x - 1, (INDEX)0), right = min(x + 1, width - 1);
    global const uchar* above = image + max(y - 1, (INDEX)0) * width;
    global const uchar* here = image + y * width;
    global const uchar* below = image + min(y + 1, height - 1) * width;
    const int across = above[right] + 2 * here[right] + below[right] -
                       above[left] - 2 * here[left] - below[left];
    const int down = below[left] + 2 * below[x] + below[right] -
                     above[left] - 2 * above[x] - above[right];
    edges[y * width + x] = min((abs(across) + abs(down)) / 4, 255u);
}
