//! Finds a level's materials in the material folder. A name from the level is only ever compared
//! with what the folder lists, never joined into a path, so it cannot lead anywhere else.

use std::collections::BTreeMap;

use godot::classes::{DirAccess, Image, ImageTexture, Material, ResourceLoader, Texture2D};
use godot::prelude::*;

const MATERIAL_EXTENSIONS: [&str; 3] = ["tres", "material", "res"];
const IMAGE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "tga", "bmp"];

/// Entries by their lower-case names. Those of folders end in a slash.
type Listing = BTreeMap<String, GString>;

pub(super) struct Folder {
    root: GString,
    listings: BTreeMap<String, Listing>,
}

impl Folder {
    pub fn open(root: &GString) -> Option<Self> {
        (!root.is_empty() && DirAccess::dir_exists_absolute(root)).then(|| Self {
            root: root.clone(),
            listings: BTreeMap::new(),
        })
    }

    /// Only from the project, since a resource can hold a script.
    pub fn material(&mut self, name: &str) -> Option<Gd<Material>> {
        if !self.is_in_project() {
            return None;
        }
        try_load(&self.find(name, &MATERIAL_EXTENSIONS)?).ok()
    }

    pub fn texture(&mut self, name: &str) -> Option<Gd<Texture2D>> {
        let path = self.find(name, &IMAGE_EXTENSIONS)?;
        if self.is_in_project() {
            return try_load(&path).ok();
        }
        let mut image = Image::load_from_file(&path)?;
        image.generate_mipmaps();
        ImageTexture::create_from_image(&image).map(Gd::upcast)
    }

    fn is_in_project(&self) -> bool {
        self.root.begins_with("res://")
    }

    /// The path of `name`, which is in lower case, with the first of the extensions that exists.
    fn find(&mut self, name: &str, extensions: &[&str]) -> Option<GString> {
        let mut parts = name.split('/');
        let file = parts.next_back()?;
        let mut path = self.root.clone();
        for part in parts {
            path = path.path_join(self.list(&path).get(&format!("{part}/"))?);
        }
        // No file can be called `*water`, so tools that unpack Quake's textures respell it.
        let spellings = [
            file.to_owned(),
            file.replace('*', "#"),
            file.replace('*', "star_"),
            file.replace('*', ""),
        ];
        let listing = self.list(&path);
        let with_extension = |spelling: &String| {
            extensions
                .iter()
                .find_map(|extension| listing.get(&format!("{spelling}.{extension}")))
        };
        spellings
            .iter()
            .find_map(with_extension)
            .map(|entry| path.path_join(entry))
    }

    fn list(&mut self, path: &GString) -> &Listing {
        let is_in_project = self.is_in_project();
        self.listings.entry(path.to_string()).or_insert_with(|| {
            // An exported project keeps its resources under other names.
            let entries = if is_in_project {
                ResourceLoader::singleton().list_directory(path).to_vec()
            } else {
                let folders = DirAccess::get_directories_at(path).to_vec();
                let folders = folders
                    .iter()
                    .map(|folder| GString::from(&format!("{folder}/")));
                folders
                    .chain(DirAccess::get_files_at(path).to_vec())
                    .collect()
            };
            entries
                .into_iter()
                .map(|entry| (entry.to_string().to_lowercase(), entry))
                .collect()
        })
    }
}
