; markup.ts writes a tag as a statement with this label.
(labeled_statement label: (_) @_l (#eq? @_l "renders") body: (expression_statement (_) @as.renders))
