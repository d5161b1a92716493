/* SPDX-License-Identifier: MIT */

/*
 * A DLL named NAME that has no code: each of EXPORTS, which are in ASCII order, is forwarded to
 * weft-d3d.dll. It also imports that DLL, which is then looked for wherever this one was.
 *
 * With mingw-w64 this gives a PE file. Wine takes its own Direct3D in place of one, unless an
 * override says otherwise. With the Linux compiler it gives a stub in the form of winegcc's
 * libraries, which Wine takes with no override, but only into a Linux process of the same width.
 */

#define QUOTE(text)  #text
#define STRING(text) QUOTE(text)

#if __SIZEOF_POINTER__ == 8
#define POINTER .quad
#else
#define POINTER .long
#endif

#ifdef __ELF__

/* Wine rebases these as it loads the stub, and takes the table of functions as pointers. */
#define ADDRESS(label)  .long label - .Lheader
#define FUNCTION(label) POINTER label
#define SECTION(name)

#define DIRECTORY(start, end) ADDRESS(start), end - start

   .section .note.GNU-stack, "", @progbits

   /* Wine maps a PE header over the first multiple of 64 KiB in here. */
   .section .rodata
.Lroom:
   .skip 0x11000

   /* An IMAGE_NT_HEADERS. */
   .data
   .balign 8
   .globl __wine_spec_nt_header
__wine_spec_nt_header:
.Lheader:
   .ascii "PE\0\0"
#if __SIZEOF_POINTER__ == 8
   .short 0x8664, 0                 /* Machine, NumberOfSections */
#else
   .short 0x014c, 0
#endif
   .long 0, 0, 0
   .short .Lheader_end - .Loptional
   .short 0x2022                    /* a DLL, executable, aware of large addresses */
.Loptional:
#if __SIZEOF_POINTER__ == 8
   .short 0x20b, 0                  /* Magic */
   .long 0, 0, 0, 0, 0
#else
   .short 0x10b, 0
   .long 0, 0, 0, 0, 0, 0
#endif
   POINTER .Lroom                   /* ImageBase */
   .long 0x1000, 0x1000             /* SectionAlignment, FileAlignment */
   .short 1, 0, 0, 0, 4, 0          /* the versions */
   .long 0
   ADDRESS(.Limports_end)           /* SizeOfImage */
   .long 0x1000, 0                  /* SizeOfHeaders, CheckSum */
   .short 2, 0x0100                 /* Subsystem: GUI; data is not executable */
   POINTER 0, 0, 0, 0
   .long 0, 16                      /* LoaderFlags, NumberOfRvaAndSizes */
   DIRECTORY(.Lexports, .Lexports_end)
   DIRECTORY(.Limports, .Limports_end)
   .skip 14 * 8
.Lheader_end:

#else

#define ADDRESS(label)  .rva label
#define FUNCTION(label) .rva label
#define SECTION(name)   .section name

#endif

   .set .Lcount, 0
.irp export, EXPORTS
   .set .Lcount, .Lcount + 1
.endr

   /* An IMAGE_EXPORT_DIRECTORY. An address within it is the text of a forward. */
   SECTION(.edata)
   .balign 8
.Lexports:
   .long 0, 0, 0
   ADDRESS(.Lname)
   .long 1, .Lcount, .Lcount
   ADDRESS(.Lfunctions)
   ADDRESS(.Lnames)
   ADDRESS(.Lordinals)
.Lfunctions:
.irp export, EXPORTS
   FUNCTION(.Lforward_\export)
.endr
.Lnames:
.irp export, EXPORTS
   ADDRESS(.Lname_\export)
.endr
.Lordinals:
.rept .Lcount
   .short (. - .Lordinals) / 2
.endr
.irp export, EXPORTS
.Lforward_\export:
   .ascii "weft-d3d."
.Lname_\export:
   .asciz "\export"
.endr
.Lname:
   .asciz STRING(NAME)
.Lexports_end:

   /* An IMAGE_IMPORT_DESCRIPTOR and an empty one, for any one function. */
   SECTION(.idata$2)
   .balign 8
.Limports:
   ADDRESS(.Llookups)
   .long 0, 0
   ADDRESS(.Llibrary)
   ADDRESS(.Lthunks)
   .skip 20
.irp table, .Llookups, .Lthunks
\table:
   ADDRESS(.Limport)
   .skip 2 * __SIZEOF_POINTER__ - 4
.endr
.Limport:
   .short 0
   .asciz "Direct3DCreate9"
.Llibrary:
   .asciz "weft-d3d.dll"
.Limports_end:
