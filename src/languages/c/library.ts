/** What the C library and POSIX declare. A namesake in a file that is not included is never taken for one of these. */
export const C_BUILTINS = `DIR EOF FILE NULL __FILE__ __LINE__ __VA_ARGS__ __func__ _exit abort abs accept access alarm assert atexit
  atof atoi atol bind bool bsearch calloc ceil chdir chmod clock close closedir connect cos dup dup2 errno exit exp fabs
  fclose fcntl fdopen feof ferror fflush fgetc fgets fileno floor fopen fork fprintf fputc fputs fread free freeaddrinfo
  fscanf fseek fstat fsync ftell ftruncate fwrite getaddrinfo getc getchar getcwd getenv getline getopt getpid getsockname
  getsockopt gettimeofday gmtime htonl htons ioctl isalnum isalpha isdigit isinf islower isnan isprint isspace isupper kill
  link listen localtime log longjmp lseek lstat malloc memchr memcmp memcpy memmove memset mkdir mktime mmap munmap ntohl
  ntohs off_t open opendir pause perror pid_t pipe poll pow pread printf putc putchar puts pwrite qsort raise rand read
  readdir readlink realloc recv recvfrom remove rename rewind rmdir round scanf select send sendto setenv setjmp setsockopt
  shutdown sigaction signal sin sleep snprintf socket sprintf sqrt srand sscanf stat stderr stdin stdout strcasecmp strcat
  strchr strcmp strcpy strdup strerror strftime strlen strncasecmp strncat strncmp strncpy strrchr strstr strtod strtok
  strtol strtoll strtoul strtoull sync sysconf system time time_t timespec timeval tm tolower toupper unlink usleep va_arg
  va_copy va_end va_list va_start vfprintf vprintf vsnprintf wait waitpid wchar_t write`;
