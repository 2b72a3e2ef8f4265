import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import './styles/base.css';
import './styles/shell.css';
import './styles/chat.css';
import './styles/answer.css';
import './styles/picture.css';
import './styles/graph.css';

const root = document.querySelector('#root');
if (root) createRoot(root).render(<App />);
