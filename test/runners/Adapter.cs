// xUnit, NUnit and MSTest come from NuGet, which the tests do without. This stands in for them: it names tests as they do,
// and leaves the filter to VSTest.
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

public class FactAttribute : Attribute {}

[FileExtension(".dll"), DefaultExecutorUri(Id), ExtensionUri(Id)]
public class Adapter : ITestDiscoverer, ITestExecutor
{
    const string Id = "executor://facts";

    public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle handle)
    {
        var filter = context.GetTestCaseFilter(["FullyQualifiedName"], _ => TestCaseProperties.FullyQualifiedName);
        var methods = typeof(Adapter).Assembly.GetTypes().SelectMany(type => type.GetMethods());
        foreach (var method in methods.Where(method => method.IsDefined(typeof(FactAttribute), false)))
        {
            var test = new TestCase($"{method.DeclaringType.FullName}.{method.Name}", new Uri(Id), sources.First());
            if (filter?.MatchTestCase(test, _ => test.FullyQualifiedName) == false) continue;
            var result = new TestResult(test) { Outcome = TestOutcome.Passed };
            try { method.Invoke(Activator.CreateInstance(method.DeclaringType), null); }
            catch (Exception error) { (result.Outcome, result.ErrorMessage) = (TestOutcome.Failed, error.InnerException.Message); }
            handle.RecordResult(result);
        }
    }

    public void DiscoverTests(IEnumerable<string> sources, IDiscoveryContext context, IMessageLogger logger, ITestCaseDiscoverySink sink) {}
    public void RunTests(IEnumerable<TestCase> tests, IRunContext context, IFrameworkHandle handle) {}
    public void Cancel() {}
}
