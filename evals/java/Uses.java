import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.Element;
import javax.tools.*;

/** Prints, as javac resolves them, the uses of methods and fields among the files below a folder. */
public class Uses {
  public static void main(String[] args) throws Exception {
    Path root = Path.of(args[0]).toRealPath();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, null);
    var sources = Files.walk(root).filter(path -> path.toString().matches(".*/[^/-]+\\.java")).toList();
    // Libraries are not on the class path, so errors are expected and must not end the analysis.
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW");
    var task = (JavacTask) compiler.getTask(null, files, error -> {}, options, null, files.getJavaFileObjectsFromPaths(sources));
    var units = task.parse();
    task.analyze();
    Trees trees = Trees.instance(task);

    for (CompilationUnitTree unit : units) {
      new TreePathScanner<Void, Void>() {
        String pathOf(CompilationUnitTree file) {
          return root.relativize(Path.of(file.getSourceFile().toUri())).toString();
        }

        void print(Tree use, CharSequence name) {
          long end = trees.getSourcePositions().getEndPosition(unit, use);
          if (end < 0 || name.toString().matches("this|super|class")) return;
          Element target = trees.getElement(getCurrentPath());
          String place = pathOf(unit) + "\t" + unit.getLineMap().getLineNumber(end - 1) + "\t" + name;
          String kind = target == null ? "" : target.getKind().toString();
          if (!kind.matches("METHOD|FIELD|ENUM_CONSTANT")) {
            if (target == null || target.asType().getKind().toString().equals("ERROR")) System.out.println(place + "\t?");
            return;
          }
          TreePath declared = trees.getPath(target);
          if (declared == null) return;
          System.out.println(place + "\t" + pathOf(declared.getCompilationUnit()) + "\t" + target.getEnclosingElement().getSimpleName());
        }

        @Override public Void visitImport(ImportTree tree, Void none) { return null; }
        @Override public Void visitIdentifier(IdentifierTree tree, Void none) { print(tree, tree.getName()); return null; }
        @Override public Void visitMemberSelect(MemberSelectTree tree, Void none) { print(tree, tree.getIdentifier()); return super.visitMemberSelect(tree, none); }
        @Override public Void visitMemberReference(MemberReferenceTree tree, Void none) { print(tree, tree.getName()); return super.visitMemberReference(tree, none); }
      }.scan(unit, null);
    }
  }
}
