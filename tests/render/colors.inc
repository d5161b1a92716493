// SPDX-License-Identifier: MIT

$define red { #ff0000ff }
$define green { #00ff00ff }
$define blue { #0000ffff }
$define white { #ffffffff }
$define black { #000000ff }
