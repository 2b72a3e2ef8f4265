const SYSTEMS =
  'aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos';
const PROCESSORS =
  '386|amd64|arm|arm64|loong64|mips|mipsle|mips64|mips64le|ppc|ppc64|ppc64le|riscv64|s390x|sparc64|wasm';
const SUFFIX = new RegExp(`(?:_(${SYSTEMS}))?(?:_(${PROCESSORS}))?(?:_test)?\\.go$`);
/** These systems also build the files of another. */
const ALSO: Record<string, string> = { android: 'linux', illumos: 'solaris', ios: 'darwin' };

function platformOf(path: string): (string | undefined)[] {
  const [, system, processor] = SUFFIX.exec(path.slice(path.lastIndexOf('/') + 1)) ?? [];
  return [ALSO[system ?? ''] ?? system, processor];
}

/** False if the names of two files tie them to different platforms, as `_linux.go` and `_windows.go` do. */
export function builtTogether(a: string, b: string): boolean {
  const theirs = platformOf(b);
  return platformOf(a).every((mine, at) => mine === undefined || (theirs[at] ?? mine) === mine);
}
