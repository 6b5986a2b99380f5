means: Publish a package, an image or a release, or withdraw one
why: A version that is out cannot be taken back or used again, and others install it within minutes.
suggested_for: [package.json, pyproject.toml, setup.py, Cargo.toml, "*.gemspec", "*.csproj", pom.xml, "build.gradle*", Dockerfile]
run:
  - npm {publish,unpublish,deprecate} # pnpm, yarn and bun too
  - "{lerna,changeset,jsr,deno,vsce,ovsx} publish"
  - "{semantic-release,release-it,np}"
  - nx release publish
  - twine upload
  - "{uv,poetry,pdm,hatch,flit,rye,maturin} publish"
  - setup.py upload
  - anaconda upload
  - cargo {publish,yank}
  - cargo {workspaces,ws} publish
  - yarn workspaces publish
  - cargo release --execute
  - gem {push,yank}
  - rake release
  - dotnet nuget {push,delete}
  - "{nuget,choco} push"
  - "{mvn,mvnw} {deploy,release:perform}"
  - "{gradle,gradlew} {publish,*:publish,publishPlugins,publishToSonatype,publishToMavenCentral,publish*Repository}"
  - sbt {publish,publishSigned}
  - "{dart,flutter} pub publish"
  - mix hex.publish
  - pod trunk push
  - "{cabal,stack,conan} upload"
  - "{docker,podman,nerdctl,buildah,helm,oras,crane} push"
  - docker manifest push
  - goreleaser release
  - "!goreleaser release --snapshot"
  - "{gh,glab} release create"
  - "!gh release create --draft"
files:
  package.json: |
    {"name": "shop", "version": "1.0.0", "scripts": {"build": "tsc"}}
stops:
  - npm publish
  - npm publish --access public --tag next
  - pnpm -r publish --no-git-checks
  - yarn npm publish
  - bun publish
  - npm unpublish shop@1.0.0
  - npx changeset publish
  - npx semantic-release
  - python -m twine upload dist/*
  - uvx twine upload dist/*
  - poetry publish --build
  - uv publish
  - cargo publish -p shop-core
  - gem push shop-1.0.0.gem
  - bundle exec rake release
  - dotnet nuget push out/Shop.1.0.0.nupkg
  - ./mvnw -B clean deploy
  - ./gradlew publish
  - dart pub publish
  - docker push registry.example.com/shop:1.0.0
  - docker buildx build --push -t registry.example.com/shop:1.0.0 .
  - helm push shop-1.0.0.tgz oci://registry.example.com/charts
  - gh release create v1.0.0 --generate-notes
runs:
  - npm publish --dry-run
  - npm pack
  - npm view shop version
  - npx semantic-release --dry-run
  - npx changeset version
  - twine check dist/*
  - cargo publish --dry-run
  - cargo package
  - dotnet publish -c Release
  - ./mvnw -B install
  - ./gradlew publishToMavenLocal
  - docker build -t shop .
  - goreleaser release --snapshot --clean
  - gh release list
