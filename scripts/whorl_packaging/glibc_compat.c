// The functions from after glibc 2.34 that LLVM and GCC's run-time libraries call. The archive and
// the wheel carry this as a library, so that they run on 2.34.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

uint32_t arc4random(void) {
  uint32_t number;
  if (getentropy(&number, sizeof number) != 0) abort();
  return number;
}

struct Search {
  uintptr_t address;
  struct dl_find_object* result;
};

static int search_object(struct dl_phdr_info* object, size_t size, void* data) {
  (void)size;
  const struct Search* search = data;
  struct dl_find_object found = {0};
  for (int i = 0; i < object->dlpi_phnum; ++i) {
    const ElfW(Phdr)* segment = &object->dlpi_phdr[i];
    const uintptr_t start = object->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_GNU_EH_FRAME) found.dlfo_eh_frame = (void*)start;
    if (segment->p_type == PT_LOAD && search->address - start < segment->p_memsz) {
      found.dlfo_map_start = (void*)start;
      found.dlfo_map_end = (void*)(start + segment->p_memsz);
    }
  }
  if (found.dlfo_map_end == NULL) return 0;
  *search->result = found;
  return 1;
}

// Its only caller is the unwinder, which wants the table of frames for an address in the code.
int _dl_find_object(void* address, struct dl_find_object* result) {
  struct Search search = {(uintptr_t)address, result};
  return dl_iterate_phdr(search_object, &search) != 0 ? 0 : -1;
}
