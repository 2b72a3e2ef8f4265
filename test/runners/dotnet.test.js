import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { without } from '../support/runners.js';
import { brokenProject } from './real.js';

const classOf = (name, value) =>
  `namespace Shop;\n\npublic static class ${name}\n{\n    public static int Value() => ${value};\n}\n`;
const testOf = (name, value) =>
  `namespace Shop.Tests;\n\npublic class ${name}Tests\n{\n    public class Inner\n    {\n        [Fact]\n        public void Works()\n        {\n            if (${name}.Value() != ${value}) throw new Exception("${name}_ran".ToUpper());\n        }\n    }\n}\n`;

// VSTest finds an adapter by the name of its assembly. Its own libraries come with the SDK.
const PROJECT = `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <IsTestProject>true</IsTestProject>
    <AssemblyName>Shop.TestAdapter</AssemblyName>
    <GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles>
    <SatelliteResourceLanguages>en</SatelliteResourceLanguages>
    <RunAnalyzers>false</RunAnalyzers>
  </PropertyGroup>
  <ItemGroup>
    <Compile Include="../Shop/*.cs" />
    <Reference Include="$(MSBuildExtensionsPath)Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" />
    <Reference Include="$(MSBuildExtensionsPath)testhost.dll" />
  </ItemGroup>
</Project>\n`;

it('dotnet test, with the folder of a project and a nested class', { skip: without('dotnet') }, () => {
  const files = {
    '.gitignore': 'bin\nobj\nnode_modules\n',
    'nuget.config': '<configuration><packageSources><clear /></packageSources></configuration>\n',
    'Shop/Price.cs': classOf('Price', 41),
    'Shop/Other.cs': classOf('Other', 1),
    'Shop.Tests/Shop.Tests.csproj': PROJECT,
    'Shop.Tests/Adapter.cs': readFileSync(join(import.meta.dirname, 'Adapter.cs'), 'utf8'),
    'Shop.Tests/PriceTests.cs': testOf('Price', 41),
    'Shop.Tests/OtherTests.cs': testOf('Other', 2),
  };
  return brokenProject(files, 'Shop/Price.cs').failsNarrowly('dotnet test Shop.Tests --disable-build-servers');
});
