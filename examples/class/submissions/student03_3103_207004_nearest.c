#include <stdio.h>

int main(void) {
    puts("to do");
}
