/** Plain text in which `quoted` names are set as code. */
export const WithCode = ({ text }: { text: string }) =>
  text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));
