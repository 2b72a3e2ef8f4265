/** The folder that holds a path. It ends in `/`, or is empty at the root, so that a name can be put after it. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
