// SPDX-License-Identifier: MIT
// The standard patterns of §19.2.4: each sample's bit, and its place in sixteenths of a pixel.

$define pattern2 {
   0x1 | 4  | 4
   0x2 | -4 | -4
}

$define pattern4 {
   0x1 | -2 | -6
   0x2 | 6  | -2
   0x4 | -6 | 2
   0x8 | 2  | 6
}

$define pattern8 {
   0x01 | 1  | -3
   0x02 | -1 | 3
   0x04 | 5  | 1
   0x08 | -3 | -5
   0x10 | -5 | 5
   0x20 | -7 | -1
   0x40 | 3  | 7
   0x80 | 7  | -7
}

$define pattern16 {
   0x0001 | 1  | 1
   0x0002 | -1 | -3
   0x0004 | -3 | 2
   0x0008 | 4  | -1
   0x0010 | -5 | -2
   0x0020 | 2  | 5
   0x0040 | 5  | 3
   0x0080 | 3  | -5
   0x0100 | -2 | 6
   0x0200 | 0  | -7
   0x0400 | -4 | -6
   0x0800 | -6 | 4
   0x1000 | -8 | 0
   0x2000 | 7  | -4
   0x4000 | 6  | 7
   0x8000 | -7 | -8
}
