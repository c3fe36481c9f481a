// Opens the Godot extension as a web export does, which runs its constructors, and looks for its entry point.
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
    void *module = count == 2 ? dlopen(arguments[1], RTLD_NOW) : NULL;
    if (module == NULL || dlsym(module, "gdext_rust_init") == NULL) {
        printf("the extension did not load: %s\n", dlerror());
        return 1;
    }
    return 0;
}
