#pragma once

/* The handler of SIGTSTP. It stops this process and its children, and returns when they go on. */
void pause_on_signal(int number);
