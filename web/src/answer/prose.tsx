import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { GraphLink } from '../controls/graph-link.tsx';

const NAMES_CODE = /^[\w@.-]+(\/[\w@.-]+)+\.\w+(#\S+|:\d+)?$|^[\w.-]+\.\w+(#\S+|:\d+)$/;

const Heading: Components['h1'] = ({ children }) => (
  <p>
    <strong>{children}</strong>
  </p>
);

// A model's text may have been steered by the repository that it read. So it can load nothing and link nowhere,
// and HTML in it is shown as text.
const COMPONENTS: Components = {
  img: ({ alt }) => alt,
  a: ({ children }) => children,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  code: ({ children }) =>
    typeof children === 'string' && NAMES_CODE.test(children) ? (
      <GraphLink to={children}>
        <code>{children}</code>
      </GraphLink>
    ) : (
      <code>{children}</code>
    ),
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  h5: Heading,
  h6: Heading,
};

export const Prose = ({ text }: { text: string }) => (
  <div className="prose">
    <Markdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
      {text}
    </Markdown>
  </div>
);
