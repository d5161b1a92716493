/* SPDX-License-Identifier: MIT */

/* What Microsoft's header of this name has, and mingw-w64's lacks. */

#pragma once
#pragma GCC system_header

#define _Analysis_noreturn_
#define _Frees_ptr_
#define _Frees_ptr_opt_
#define _Maybenull_
#define _Notnull_
#define _Post_invalid_
#define _Post_ptr_invalid_
#define _Pre_
#define _Pre_maybenull_
#define _Pre_valid_
#define _Post_valid_
#define __analysis_assume(condition)
#define __in_bcount_opt(size)
#define __in_ecount_opt(count)
#define __in_z
#define __in_z_opt
#define __nullterminated
